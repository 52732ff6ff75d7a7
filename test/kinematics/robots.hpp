// Small kinematics documents, built from text.
#pragma once

#include <fmt/core.h>

#include <daekit/linkage/poses.hpp>
#include <daekit/pipeline/load.hpp>

#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"

namespace test {

inline std::string joint(const std::string& sid, const std::string& kind = "revolute",
                         const std::string& axis = "0 0 1", const std::string& limits = "") {
  return fmt::format(R"(<joint sid="{0}"><{1} sid="axis"><axis>{2}</axis>{3}</{1}></joint>)", sid, kind, axis,
                     limits);
}

/// An attachment by the joint `sid` at `offset`, whose link is called `sid` and `_link`.
inline std::string attach(const std::string& sid, const std::string& offset,
                          const std::string& content = "") {
  return fmt::format(R"(<attachment_full joint="m/{0}"><translate>{1}</translate>
                        <link name="{0}_link">{2}</link></attachment_full>)",
                     sid, offset, content);
}

inline std::string bind_axis(const std::string& target, const std::string& axis,
                             const std::string& value = "0") {
  return fmt::format(R"(<bind_joint_axis target="{}"><axis><SIDREF>{}</SIDREF></axis>
                        <value><float>{}</float></value></bind_joint_axis>)",
                     target, axis, value);
}

/// The model has the id `m`, the kinematics scene `k`, and a triangle at the origin `g`.
struct RobotFile {
  std::string joints = joint("a") + joint("b");
  std::string base = attach("a", "1 0 0", attach("b", "2 0 0"));  ///< The content of the root link.
  std::string formulas;
  std::string libraries;
  std::string instances = R"(<instance_kinematics_model sid="i" url="#m"/>)";
  std::string nodes = "<node/>";
  std::string bindings;
  std::string physics;

  [[nodiscard]] daekit::Result<daekit::Linkage> try_load(const daekit::LoadOptions& options = {}) const {
    const std::string text =
        fmt::format(R"(<COLLADA xmlns="http://www.collada.org/2008/03/COLLADASchema" version="1.5.0">
      <asset><created>2026-01-01T00:00:00Z</created><modified>2026-01-01T00:00:00Z</modified></asset>
      <library_geometries><geometry id="g"><mesh>
        <source id="p"><float_array id="pa" count="9">0 0 0 1 0 0 0 1 0</float_array><technique_common>
          <accessor source="#pa" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
          <param name="Z" type="float"/></accessor></technique_common></source>
        <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
        <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
      </mesh></geometry></library_geometries>
      <library_kinematics_models><kinematics_model id="m"><technique_common>{}<link sid="base">{}</link>{}
      </technique_common></kinematics_model></library_kinematics_models>{}
      <library_kinematics_scenes><kinematics_scene id="k">{}</kinematics_scene></library_kinematics_scenes>
      <library_visual_scenes><visual_scene id="s">{}</visual_scene></library_visual_scenes>
      <scene>{}<instance_visual_scene url="#s"/><instance_kinematics_scene url="#k">{}</instance_kinematics_scene>
      </scene></COLLADA>)",
                    joints, base, formulas, libraries, instances, nodes, physics, bindings);
    return daekit::load_file(daekit::Input::memory(text), options);
  }

  [[nodiscard]] daekit::Linkage load(const daekit::LoadOptions& options = {}) const {
    auto loaded = try_load(options);
    INFO(listing(loaded.diagnostics()));
    REQUIRE(loaded);
    return *std::move(loaded);
  }
};

inline const daekit::Dof& dof(const daekit::Linkage& linkage, const std::string& joint_name) {
  return linkage[daekit::DofId{linkage.find_joint(joint_name)}];
}

inline void set(daekit::Linkage& linkage, const std::string& joint_name, double value) {
  daekit::set_values(linkage, std::array{daekit::Setting{{linkage.find_joint(joint_name)}, value}});
}

inline daekit::Pose pose(const daekit::Linkage& linkage, const std::string& link_name) {
  const daekit::LinkId link = linkage.find_link(link_name);
  REQUIRE(link);
  return daekit::world_poses(linkage)[link];
}

inline bool near(const Eigen::Vector3d& got, const Eigen::Vector3d& expected) {
  UNSCOPED_INFO(got.transpose() << " for " << expected.transpose());
  return (got - expected).norm() < 1e-9;
}

}  // namespace test
