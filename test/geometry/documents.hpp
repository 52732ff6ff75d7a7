// Small documents with one geometry instance, built from text.
#pragma once

#include <fmt/core.h>

#include <daekit/pipeline/load.hpp>

#include "support/text.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"

namespace test {

/// A source with one param for each letter of `params`; `_` is an unnamed one.
inline std::string source(const std::string& id, const std::string& params, const std::string& numbers,
                          std::size_t offset = 0, std::size_t stride = 0) {
  std::string columns;
  for (const char name : params) {
    columns +=
        name == '_' ? R"(<param type="float"/>)" : fmt::format(R"(<param name="{}" type="float"/>)", name);
  }
  const std::size_t count = daekit::split_words(numbers).size();
  if (stride == 0) stride = params.size();
  return fmt::format(
      R"(<source id="{0}"><float_array id="{0}-a" count="{1}">{2}</float_array><technique_common>
      <accessor source="#{0}-a" count="{3}" offset="{4}" stride="{5}">{6}</accessor></technique_common></source>)",
      id, count, numbers, (count - offset) / stride, offset, stride, columns);
}

inline std::string input(const std::string& semantic, const std::string& id, int offset, int set = 0) {
  return fmt::format(R"(<input semantic="{}" source="#{}" offset="{}" set="{}"/>)", semantic, id, offset,
                     set);
}

/// A primitive whose first input is the vertices.
inline std::string primitive(const std::string& kind, int count, const std::string& content,
                             const std::string& material = "") {
  return fmt::format(R"(<{0} count="{1}"{2}>{3}{4}</{0}>)", kind, count,
                     material.empty() ? "" : " material=\"" + material + '"', input("VERTEX", "v", 0),
                     content);
}

struct MeshFile {
  /// A zigzag: 0, 2 and 4 are at y = 1, above 1, 3 and 5.
  std::string sources = source("xyz", "XYZ", "0 1 0  0 0 0  1 1 0  1 0 0  2 1 0  2 0 0");
  std::string vertex_inputs;
  std::string primitives = primitive("triangles", 1, "<p>0 1 2</p>");
  std::string geometry_extra;
  std::string libraries;
  std::string node = R"(<instance_geometry url="#g"/>)";

  [[nodiscard]] std::string text() const {
    return fmt::format(R"(<COLLADA xmlns="http://www.collada.org/2008/03/COLLADASchema" version="1.5.0">
      <asset><created>2026-01-01T00:00:00Z</created><modified>2026-01-01T00:00:00Z</modified></asset>{}
      <library_geometries><geometry id="g"><mesh>{}
        <vertices id="v"><input semantic="POSITION" source="#xyz"/>{}</vertices>{}
      </mesh>{}</geometry></library_geometries>
      <library_visual_scenes><visual_scene id="s"><node id="part">{}</node></visual_scene></library_visual_scenes>
      <scene><instance_visual_scene url="#s"/></scene></COLLADA>)",
                       libraries, sources, vertex_inputs, primitives, geometry_extra, node);
  }

  [[nodiscard]] daekit::Result<daekit::Linkage> load(const daekit::LoadOptions& options = {},
                                                     const daekit::ReadOptions& read = {}) const {
    return daekit::load_file(daekit::Input::memory(text()), options, read);
  }
};

inline std::vector<daekit::Widget> widgets_in(const daekit::Result<daekit::Linkage>& loaded) {
  INFO(listing(loaded.diagnostics()));
  REQUIRE(loaded);
  const auto widgets = loaded->widgets(loaded->find_link("part"));
  return {widgets.begin(), widgets.end()};
}

inline daekit::Widget widget_in(const MeshFile& file) { return widgets_in(file.load()).at(0); }

inline bool has(const Codes& codes, const std::string& code) {
  return std::find(codes.begin(), codes.end(), code) != codes.end();
}

}  // namespace test
