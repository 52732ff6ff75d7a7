#include "mapping/common/joints.hpp"

namespace daekit {

double dof_factor(const Joint& joint, std::size_t dof, double factor) {
  return is_angle(components(joint.mobility.type())[dof]) ? 1 : factor;
}

PoseError fit_values(Joint& joint, const Pose& child_to_parent) {
  const MobilityFit fit = fit_mobility(joint, child_to_parent);
  joint.mobility.set_six_values(fit.values);
  // The noise of the arithmetic must not move a joint off its lock or off zero.
  const double reach = joint_reach(joint, child_to_parent.translation().norm());
  for (std::size_t index = 0; index < joint.mobility.size(); ++index) {
    Dof& dof = joint.mobility[index];
    const double round = is_set(dof.lock) ? dof.lock : 0;
    if (std::abs(dof.value - round) < 1e-14 * dof_factor(joint, index, reach)) dof.value = round;
  }
  return fit.error;
}

bool same_pose(const Joint& joint, const Mobility& other) {
  const Pose own = to_pose(joint.mobility.six_values());
  const Vector6d gap = to_components(own.inverse() * to_pose(other.six_values()));
  return !exceeds_rounding({gap.head<3>().norm(), gap.tail<3>().norm()}, joint, own.translation().norm());
}

}  // namespace daekit
