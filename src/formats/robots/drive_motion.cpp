#include "formats/robots/drive_motion.hpp"

#include "linkage/internal/dofs.hpp"
#include "linkage/internal/inertia.hpp"

namespace daekit {
namespace {

/// Adds that of a tree joint's child against its parent, for this rate of one DoF.
void add_own_velocity(const Linkage& linkage, const Poses& poses, const Setting& rate,
                      LinkVelocity& velocity) {
  constexpr double nudge = 1e-7;
  const Joint& whole = linkage[rate.dof.joint];
  Joint bare{.mobility = whole.mobility, .inverted = whole.inverted};
  const Pose before = child_to_parent(bare);
  bare.mobility[rate.dof.index].value += nudge;
  const Vector6d twist = to_components(before.inverse() * child_to_parent(bare)) * (rate.value / nudge);
  const Pose& child = poses[linkage.child(rate.dof.joint)];
  const Pose frame = child * whole.child_to_mobility.inverse();
  const LinkVelocity own{frame.linear() * twist.head<3>(), frame.linear() * twist.tail<3>()};
  velocity.linear += own.at(child.translation() - frame.translation());
  velocity.angular += own.angular;
}

}  // namespace

Pose LinkVelocity::moved(Pose pose, double time) const {
  pose.translation() += linear * time;
  pose.linear() = Eigen::AngleAxisd(angular.norm() * time, angular.normalized()) * pose.linear();
  return pose;
}

DriveMotion motion_of_drive(const Linkage& linkage, const Poses& poses, const Drive& drive) {
  DriveMotion motion;
  for (const Setting& rate : drive.rates) {
    if (!linkage.is_closure(rate.dof.joint))
      add_own_velocity(linkage, poses, rate, motion[linkage.child(rate.dof.joint)]);
  }
  std::vector<LinkId> topmost;
  for (const auto& entry : motion) {
    LinkId above = motion.size() == 1 ? LinkId() : linkage.carrier(entry.first);
    while (above && !motion.contains(above)) above = linkage.carrier(above);
    if (!above) topmost.push_back(entry.first);
  }
  for (const LinkId top : topmost) {
    for (const LinkId link : linkage.depth_first(top)) {
      if (link == top) continue;
      const LinkId carrier = linkage.carrier(link);
      const LinkVelocity& carried = motion[carrier];
      motion[link].linear += carried.at(poses[link].translation() - poses[carrier].translation());
      motion[link].angular += carried.angular;
    }
  }
  return motion;
}

double inertia_seen(const Linkage& linkage, const Poses& poses, const Drive& drive) {
  double inertia = 0;
  for (const auto& [link, velocity] : motion_of_drive(linkage, poses, drive)) {
    const std::optional<MassProperties>& mass = linkage[link].mass_properties;
    if (!mass) continue;
    const Eigen::Vector3d spin = poses[link].linear().transpose() * velocity.angular;
    inertia += mass_of(linkage[link]) * velocity.at(poses[link].linear() * mass->com).squaredNorm();
    if (mass->inertia) inertia += spin.dot(*mass->inertia * spin);
  }
  return inertia * std::pow(linkage.meter / si_factor(linkage, drive.dof), 2);
}

}  // namespace daekit
