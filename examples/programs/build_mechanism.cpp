// Builds a pendulum in code and writes it in the format of OUT's extension: build-mechanism OUT
#include <daekit/linkage/linkage.hpp>
#include <daekit/pipeline/convert.hpp>
#include <iostream>

using Eigen::Translation3d;
using Eigen::Vector3d;

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: build-mechanism OUT");
  daekit::Linkage pendulum;
  const auto stand = pendulum.add_link({.name = "stand"});
  pendulum.add_widget(stand, {.name = "bracket", .mesh = daekit::box_mesh({0.2, 0.2, 0.1})});

  auto hinge = daekit::axis_joint(daekit::JointType::revolute, daekit::Pose::Identity(), Vector3d::UnitY());
  hinge.mobility[0] = {.value = 0.5, .lower = -1.5, .upper = 1.5};
  const auto arm = pendulum.add_link({.name = "arm", .parent = stand, .joint = hinge, .joint_name = "swing"});
  pendulum[arm].mass_properties = {.mass = 2.0, .com = {0, 0, -1}};

  const auto brass =
      std::make_shared<daekit::Material>(daekit::Material{.name = "brass", .diffuse = {0.8, 0.6, 0.2, 1}});
  pendulum.add_widget(
      arm, {"rod", daekit::cylinder_mesh(0.01, 1), {}, Eigen::Affine3d(Translation3d(0, 0, -0.5))});
  pendulum.add_widget(arm,
                      {"bob", daekit::sphere_mesh(0.1), {brass}, Eigen::Affine3d(Translation3d(0, 0, -1))});

  // For COLLADA this is write_document(export_linkage(pendulum), path).
  const auto written = daekit::write_linkage(pendulum, argv[1]);
  for (const auto& diagnostic : written.diagnostics()) std::cerr << diagnostic << '\n';
  return written ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
