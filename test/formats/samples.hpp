// Linkages for the tests of the formats.
#pragma once

#include <daekit/linkage/linkage.hpp>
#include <random>

namespace test {

inline daekit::Pose shifted(double x, double y, double z) {
  return daekit::Pose(Eigen::Translation3d(x, y, z));
}

inline daekit::Joint hinge_at(double x, double y, double value = 0) {
  daekit::Joint joint{.mobility = daekit::JointType::revolute, .mobility_to_parent = shifted(x, y, 0)};
  joint.mobility[0].value = value;
  return joint;
}

/// A parallelogram in the xy plane: ground and coupler 2 long, crank and rocker 1, the crank along y.
inline daekit::Linkage parallelogram() {
  daekit::Linkage linkage;
  const daekit::LinkId ground = linkage.add_link({.name = "ground"});
  const auto crank = linkage.add_link({"crank", ground, hinge_at(0, 0), "drive"});
  const auto coupler = linkage.add_link({"coupler", crank, hinge_at(0, 1), "elbow"});
  const auto rocker = linkage.add_link({"rocker", ground, hinge_at(2, 0), "follow"});
  daekit::Joint pin = hinge_at(2, 0);
  pin.child_to_mobility = shifted(0, -1, 0);
  linkage.add_closure("pin", coupler, rocker, pin);
  linkage.add_subframe(coupler, {"tip", shifted(1, 0, 0)});
  linkage[daekit::DofId{linkage.find_joint("drive")}].lower = -1;
  linkage[daekit::DofId{linkage.find_joint("drive")}].upper = 1;
  return linkage;
}

/// One link that draws `mesh`.
inline daekit::Linkage showing(daekit::Mesh mesh, const daekit::Material& material = {}) {
  daekit::Linkage linkage;
  linkage.add_widget(linkage.add_link({.name = "part"}), {"shape",
                                                          std::make_shared<daekit::Mesh>(std::move(mesh)),
                                                          {std::make_shared<daekit::Material>(material)}});
  return linkage;
}

/// A triangle in the xy plane.
inline daekit::Mesh triangle() {
  return {.name = "triangle",
          .positions = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}},
          .parts = {{.triangles = {0, 1, 2}}}};
}

inline daekit::Pose random_pose(std::mt19937& dice) {
  daekit::Vector6d components;
  for (double& value : components) value = std::uniform_real_distribution(-1.5, 1.5)(dice);
  return daekit::to_pose(components);
}

}  // namespace test
