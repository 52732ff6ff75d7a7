// Small documents, and a table-driven check of what a repair makes of them.
#pragma once

#include <set>

#include "repair/repair.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "xml/serialise.hpp"

namespace test {

inline const std::string asset =
    "<asset><created>2020-01-01T00:00:00Z</created><modified>2020-01-01T00:00:00Z</modified></asset>";

inline std::string v14(const std::string& body) {
  return "<COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema' version='1.4.1'>" + asset + body +
         "</COLLADA>";
}

inline std::string v15(const std::string& body) {
  return "<COLLADA xmlns='http://www.collada.org/2008/03/COLLADASchema' version='1.5.0'>" + asset + body +
         "</COLLADA>";
}

inline std::string scene(const std::string& nodes) {
  return "<library_visual_scenes><visual_scene id='world'>" + nodes +
         "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#world'/></scene>";
}

inline std::string points(const std::string& id, const std::string& values = "0 0 0 1 0 0 0 1 0",
                          int count = 3) {
  return "<source id='" + id + "'><float_array id='" + id + "-a' count='" + std::to_string(3 * count) + "'>" +
         values + "</float_array><technique_common><accessor source='#" + id + "-a' count='" +
         std::to_string(count) +
         "' stride='3'><param name='X' type='float'/><param name='Y' type='float'/><param name='Z' "
         "type='float'/>"
         "</accessor></technique_common></source>";
}

inline const std::string vertex_input = "<input semantic='VERTEX' source='#v' offset='0'/>";
inline const std::string one_triangle = "<triangles count='1'>" + vertex_input + "<p>0 1 2</p></triangles>";

/// `sources` must include one with the id `p`.
inline std::string geometry(const std::string& id, const std::string& primitives = one_triangle,
                            const std::string& sources = points("p")) {
  return "<library_geometries><geometry id='" + id + "'><mesh>" + sources +
         "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>" + primitives +
         "</mesh></geometry></library_geometries>";
}

inline std::string replaced(std::string text, const std::string& old, const std::string& by) {
  const std::size_t at = text.find(old);
  REQUIRE(at != std::string::npos);
  return text.replace(at, old.size(), by);
}

/// Without indentation, and with single quotes.
inline std::string compact(const std::string& text) {
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n') {
      at = std::min(text.find_first_not_of(" \t", at + 1), text.size()) - 1;
    } else {
      out += text[at] == '"' ? '\'' : text[at];
    }
  }
  return out;
}

inline std::set<std::string> code_set(const daekit::Diagnostics& found) {
  std::set<std::string> codes;
  for (const daekit::Diagnostic& diagnostic : found) codes.insert(diagnostic.code);
  return codes;
}

struct RepairCase {
  std::string name;
  std::string input;
  std::set<std::string> codes;
  std::vector<std::string> holds;  ///< Parts of the compact result.
  std::vector<std::string> lacks = {};
  std::size_t damage = 0;
};

inline void check_parts(const RepairCase& wanted, const std::string& text, const daekit::Diagnostics& found) {
  const std::string result = compact(text);
  INFO(wanted.name << '\n' << listing(found) << result);
  CHECK(code_set(found) == wanted.codes);
  for (const std::string& part : wanted.holds) {
    INFO(part);
    CHECK(result.find(part) != std::string::npos);
  }
  for (const std::string& part : wanted.lacks) {
    INFO(part);
    CHECK(result.find(part) == std::string::npos);
  }
}

/// Also checks that each result is valid, and needs no second repair.
inline void check_repairs(const std::vector<RepairCase>& cases, bool upgrade) {
  for (const RepairCase& wanted : cases) {
    INFO(wanted.name);
    daekit::Reporter reporter;
    daekit::Parsed parsed = daekit::parse_collada(wanted.input, {}, reporter);
    REQUIRE(parsed.tree);
    const daekit::Schema schema = daekit::repair_tree(parsed, {.upgrade = upgrade}, reporter);
    const std::string text = daekit::xml::serialise(*parsed.tree);
    CHECK_FALSE(reporter.has_errors());
    check_parts(wanted, text, reporter.take());
    CHECK(parsed.tree->damage.size() == wanted.damage);

    daekit::Parsed again = daekit::parse_collada(text, {}, reporter);
    INFO((again.faults.empty() ? "" : again.faults.front().message));
    REQUIRE(again.schema_valid());
    CHECK(again.schema == schema);
    daekit::repair_tree(again, {.upgrade = upgrade}, reporter);
    CHECK(listing(reporter.take()).empty());
  }
}

}  // namespace test
