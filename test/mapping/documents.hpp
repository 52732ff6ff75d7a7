// Small documents, written inline.
#pragma once

#include <fmt/format.h>

#include <daekit/document/read.hpp>
#include <daekit/linkage/linkage.hpp>
#include <daekit/mapping/load.hpp>
#include <daekit/pipeline/load.hpp>
#include <numbers>

#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"

namespace test {

using Text = const std::string&;
using Names = std::vector<std::string>;
inline constexpr double half_turn = std::numbers::pi;
inline const std::string origin = "0 0 0 0 0 0";
/// One triangle, at the ends of the three unit axes.
inline const std::string triangle = R"(<instance_geometry url="#triangle"/>)";

inline std::string collada(Text content) {
  return R"(<COLLADA xmlns="http://www.collada.org/2008/03/COLLADASchema" version="1.5.0"><asset>)"
         "<created>2026-01-01T00:00:00Z</created><modified>2026-01-01T00:00:00Z</modified></asset>\n"
         R"(<library_geometries><geometry id="triangle"><mesh><source id="xyz">)"
         R"(<float_array id="numbers" count="9">1 0 0 0 1 0 0 0 1</float_array><technique_common>)"
         R"(<accessor source="#numbers" count="3" stride="3"><param name="X" type="float"/>)"
         R"(<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>)"
         R"(<vertices id="corners"><input semantic="POSITION" source="#xyz"/></vertices><triangles count="1">)"
         R"(<input semantic="VERTEX" source="#corners" offset="0"/><p>0 1 2</p></triangles></mesh></geometry>)"
         "</library_geometries>\n" +
         content + "</COLLADA>";
}

/// The visual scene `scene`, instanced as `main`.
inline std::string scene(Text nodes, Text library_nodes = "") {
  return collada((library_nodes.empty() ? "" : "<library_nodes>" + library_nodes + "</library_nodes>") +
                 R"(<library_visual_scenes><visual_scene id="scene">)" + nodes +
                 R"(</visual_scene></library_visual_scenes>)"
                 R"(<scene><instance_visual_scene sid="main" url="#scene"/></scene>)");
}

inline std::string node(Text attributes, Text content = "") {
  return "<node " + attributes + ">" + content + "</node>";
}
inline std::string named(Text name, Text content = "") { return node("name='" + name + "'", content); }
inline std::string instance(Text id) { return "<instance_node url='#" + id + "'/>"; }
inline std::string translate(Text xyz) { return "<translate>" + xyz + "</translate>"; }
inline std::string scale(Text xyz) { return "<scale>" + xyz + "</scale>"; }
inline std::string turn_z(double degrees) { return fmt::format("<rotate>0 0 1 {}</rotate>", degrees); }
inline std::string msim(Text content) {
  return "<extra><technique profile='MSim'>" + content + "</technique></extra>";
}
inline std::string link_extra(Text content = "", Text attributes = "") {
  return msim("<msim_link " + attributes + ">" + content + "</msim_link>");
}
inline std::string skip(Text to) { return msim("<msim_skip to='" + to + "'/>"); }

inline std::string placements(Text to_parent, Text to_mobility) {
  return "<child_to_mobility>" + to_mobility + "</child_to_mobility><mobility_to_parent>" + to_parent +
         "</mobility_to_parent>";
}
inline std::string joint(Text type, Text lists = "", Text to_parent = origin, Text to_mobility = origin,
                         Text attributes = "") {
  return "<parent_joint joint_type='" + type + "' " + attributes + ">" + placements(to_parent, to_mobility) +
         lists + "</parent_joint>";
}
inline std::string ground(Text name) {
  return link_extra("<ground_link sublinkage_name='" + name + "'/>" + joint("general"));
}
inline std::string closure(Text child, Text type = "general", Text to_parent = origin,
                           Text to_mobility = origin, Text lists = "") {
  return node("", msim("<msim_closure joint_type='" + type + "'>" + placements(to_parent, to_mobility) +
                       lists + "<child_link>" + child + "</child_link></msim_closure>"));
}
inline std::string subframe(Text name, Text transforms = "") {
  return node("", transforms + msim("<msim_user_subframe name='" + name + "'/>"));
}
inline std::string coupling(Text term, Text attributes = "") {
  return "<coupling " + attributes + ">" + term + "</coupling>";
}

inline daekit::Result<daekit::Linkage> try_load(Text xml, const daekit::LoadOptions& options = {},
                                                const daekit::ReadOptions& read = {}) {
  return daekit::load_file(daekit::Input::memory(xml), options, read);
}

/// Fails the test unless loading succeeds with exactly these warnings.
inline daekit::Linkage load(Text xml, const daekit::LoadOptions& options = {}, const Codes& expected = {},
                            const daekit::ReadOptions& read = {}) {
  auto loaded = try_load(xml, options, read);
  INFO(listing(loaded.diagnostics()));
  REQUIRE(loaded);
  CHECK(warnings(loaded.diagnostics()) == expected);
  return *std::move(loaded);
}

inline daekit::Linkage load_strictly(Text xml, const Codes& expected = {}) {
  return load(xml, {}, expected, {.strict = true});
}

inline daekit::Document read(Text xml) { return *daekit::read_document(daekit::Input::memory(xml)); }

template <class Ids>
Names paths(const daekit::Linkage& linkage, const Ids& ids) {
  Names found;
  for (const auto id : ids) found.push_back(linkage.path(id));
  return found;
}

inline daekit::Pose pose_of(const daekit::Linkage& linkage, Text link) {
  const daekit::LinkId id = linkage.find_link(link);
  REQUIRE(id);
  return daekit::world_poses(linkage)[id];
}

inline const daekit::Joint& joint_of(const daekit::Linkage& linkage, std::string_view name) {
  return linkage[linkage.find_joint(name)];
}

inline daekit::Pose pose(double x, double y, double z, double about_z = 0) {
  return Eigen::Translation3d(x, y, z) * Eigen::AngleAxisd(about_z, Eigen::Vector3d::UnitZ());
}

template <class A, class B>
bool near(const A& a, const B& b, double tolerance = 1e-12) {
  return (a.matrix() - b.matrix()).cwiseAbs().maxCoeff() <= tolerance;
}

}  // namespace test
