#include "linkage/statics/equilibrium_problem.hpp"

#include <daekit/linkage/statics.hpp>

#include "linkage/internal/dofs.hpp"
#include "linkage/internal/inertia.hpp"

namespace daekit::linkage {

EquilibriumProblem::EquilibriumProblem(const Linkage& of)
    : linkage(of),
      values(all_values(of)),
      offsets_(value_offsets(of)),
      lift_(-gravity_of(of) * of.meter),
      poses_(world_poses(of)),
      wrenches_(of.links().size(), Vector6d::Zero()),
      gradient_(values.size()) {}

std::pair<Pose, Pose> EquilibriumProblem::frames_of(JointId joint) const {
  const Joint& state = linkage[joint];
  const Pose before = compose(poses_[linkage.parent(joint)], state.mobility_to_parent);
  Pose after = before;
  Motion{state.mobility.type(), state.inverted}.apply(&values[offsets_[joint.index]], after);
  return {before, after};
}

std::array<Twist, 6> EquilibriumProblem::twists_of(JointId joint, const Eigen::Vector3d& point) const {
  const auto [before, after] = frames_of(joint);
  return Motion{linkage[joint].mobility.type(), linkage[joint].inverted}.twists(
      &values[offsets_[joint.index]], before, after, point);
}

Pose EquilibriumProblem::end_of(JointId joint) const {
  return compose(poses_[linkage.child(joint)], linkage[joint].child_to_mobility.inverse());
}

Expression::Values EquilibriumProblem::reader() const {
  return [this](DofId dof) { return values[position(dof)]; };
}

void EquilibriumProblem::pose(std::span<const LinkId> links) {
  for (const LinkId link : links) {
    const JointId joint = linkage.parent_joint(link);
    poses_[link] = joint ? compose(frames_of(joint).second, linkage[joint].child_to_mobility)
                         : compose(poses_[linkage.carrier(link)], linkage.carrier_from_link(link));
  }
}

double EquilibriumProblem::size_of(const Group& group) const {
  Eigen::AlignedBox3d box;
  for (const DofId dof : group.variables) box.extend(frames_of(dof.joint).first.translation());
  for (const JointId closure : group.closures) box.extend(end_of(closure).translation());
  for (const LinkId link : group.links) {
    if (const auto& mass = linkage[link].mass_properties) box.extend(poses_[link] * mass->com);
  }
  const double size = box.isEmpty() ? 0 : box.diagonal().norm();
  return size * linkage.meter > 1e-9 ? size : 1 / linkage.meter;
}

double EquilibriumProblem::unit_of(DofId dof, double size) const { return is_angle(linkage, dof) ? 1 : size; }

double EquilibriumProblem::energy(const Group& group, const Eigen::Vector3d& origin) const {
  double joules = 0;
  for (const LinkId link : group.links) {
    if (const auto& mass = linkage[link].mass_properties)
      joules += mass_of(linkage[link]) * lift_.dot(poses_[link] * mass->com - origin);
  }
  for (const DofId dof : group.variables) {
    const double stretch = (values[position(dof)] - linkage[dof].rest) * si_factor(linkage, dof);
    joules += stiffness_of(linkage, dof) * stretch * stretch / 2;
  }
  return joules;
}

Eigen::VectorXd EquilibriumProblem::gaps(const Group& group, double size) const {
  Eigen::VectorXd found(group.equations());
  Eigen::Index row = 0;
  for (const JointId closure : group.closures) {
    const Pose end = end_of(closure);
    const Pose after = frames_of(closure).second;
    found.segment<3>(row) = (end.translation() - after.translation()) / size;
    found.segment<3>(row + 3) = log_rotation(end.linear() * after.linear().transpose());
    row += 6;
  }
  for (const DofId follower : group.followers) {
    found[row++] = (values[position(follower)] - linkage.coupling(follower)->evaluate(reader())) /
                   unit_of(follower, size);
  }
  return found;
}

void EquilibriumProblem::push(LinkId link, const Vector6d& wrench, const Eigen::Vector3d& point) {
  if (!link) return;
  wrenches_[link.index] += wrench;
  wrenches_[link.index].tail<3>() += (point - poses_[link].translation()).cross(wrench.head<3>());
}

void EquilibriumProblem::add_work(JointId joint, const Vector6d& wrench, const Eigen::Vector3d& point) {
  const std::array<Twist, 6> twists = twists_of(joint, point);
  for (DofId dof{joint}; dof.index < linkage[joint].mobility.size(); ++dof.index)
    gradient_[position(dof)] += twists[dof.index].dot(wrench);
}

const std::vector<double>& EquilibriumProblem::gradient(const Group& group,
                                                        const Eigen::VectorXd& multipliers, double size) {
  for (const DofId dof : group.variables) {
    const double factor = si_factor(linkage, dof);
    gradient_[position(dof)] =
        stiffness_of(linkage, dof) * (values[position(dof)] - linkage[dof].rest) * factor * factor;
  }
  for (const LinkId link : group.links) {
    wrenches_[link.index].setZero();
    if (const auto& mass = linkage[link].mass_properties)
      push(link, (Vector6d() << mass_of(linkage[link]) * lift_, 0, 0, 0).finished(),
           poses_[link] * mass->com);
  }
  Eigen::Index row = 0;
  for (const JointId closure : group.closures) {
    Vector6d wrench = multipliers.segment<6>(row);
    wrench.head<3>() /= size;
    const Eigen::Vector3d point = end_of(closure).translation();
    push(linkage.child(closure), wrench, point);
    push(linkage.parent(closure), -wrench, point);
    add_work(closure, -wrench, point);
    row += 6;
  }
  for (const DofId follower : group.followers) {
    const Expression& formula = *linkage.coupling(follower);
    const double multiplier = multipliers[row++] / unit_of(follower, size);
    gradient_[position(follower)] += multiplier;
    for (const DofId input : formula.inputs()) {
      const double slope = formula.derivative(reader(), input);
      if (std::isfinite(slope)) gradient_[position(input)] -= multiplier * slope;
    }
  }
  for (std::size_t k = group.links.size(); k-- > 0;) {
    const LinkId link = group.links[k];
    if (const JointId joint = linkage.parent_joint(link))
      add_work(joint, wrenches_[link.index], poses_[link].translation());
    push(linkage.carrier(link), wrenches_[link.index], poses_[link].translation());
  }
  return gradient_;
}

}  // namespace daekit::linkage
