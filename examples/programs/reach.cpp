// Solves a two-link arm with daekit-linkage alone, which needs Eigen and no XML.
#include <daekit/linkage/linkage.hpp>
#include <iomanip>
#include <iostream>

int main() try {
  using daekit::JointType;
  const daekit::Pose one_along(Eigen::Translation3d(1, 0, 0));
  const Eigen::Vector3d z = Eigen::Vector3d::UnitZ();

  daekit::Linkage arm;
  auto elbow = daekit::axis_joint(JointType::revolute, one_along, z);
  elbow.mobility[0] = {.value = 0.3, .lower = 0, .upper = 3};
  const auto upper = arm.add_link(
      {.name = "upper", .joint = daekit::axis_joint(JointType::revolute, daekit::Pose::Identity(), z)});
  const auto fore = arm.add_link({.name = "fore", .parent = upper, .joint = elbow, .joint_name = "elbow"});

  const auto solution =
      daekit::solve(arm, {.reach = {{.link = fore, .position = {1, 1, 0}, .link_from_frame = one_along}}});
  if (!solution.converged || !solution.reach.front().met) return 1;
  daekit::set_all_values(arm, solution.values);
  std::cout << "elbow " << std::fixed << std::setprecision(3)
            << arm[arm.find_joint("elbow")].mobility[0].value << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
