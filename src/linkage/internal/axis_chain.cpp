#include "linkage/internal/axis_chain.hpp"

#include "linkage/internal/dofs.hpp"

namespace daekit {
namespace {

/// A link's frame is its joint's, so a rest after the last axis needs a step of its own unless the axis
/// can be restated in the child's frame.
void finish_chain(AxisChain& chain, const Pose& rest) {
  if (!chain.steps.empty()) {
    AxisStep& last = chain.steps.back();
    const double noise = 1e-12 * (rest.translation().norm() + last.origin.translation().norm());
    if (!last.revolute || last.axis.cross(rest.translation()).norm() <= noise) {
      last.origin = last.origin * rest;
      last.axis = (rest.linear().transpose() * last.axis).normalized();
      return;
    }
  }
  chain.tail = rest;
}

}  // namespace

LinearCouplings::LinearCouplings(const Linkage& linkage) : linkage_(linkage) {
  for (const DofId dof : linkage.coupled_dofs()) {
    const Expression& formula = *linkage.coupling(dof);
    const std::vector<DofId> inputs = formula.inputs();
    if (std::all_of(inputs.begin(), inputs.end(), [this](DofId input) { return is_constant(input); })) {
      constant_followers_.insert(dof);
    } else if (auto form = linear_form(formula)) {
      if (const LinearForm* inner = mimic(form->input)) form = composed(*form, *inner);
      mimics_.emplace(dof, *form);
    }
  }
}

bool LinearCouplings::is_constant(DofId dof) const {
  return is_held(linkage_, dof) || constant_followers_.contains(dof);
}

bool LinearCouplings::is_rigid(JointId joint) const {
  for (DofId dof{joint}; dof.index < linkage_[joint].mobility.size(); ++dof.index) {
    if (!is_constant(dof)) return false;
  }
  return true;
}

const LinearForm* LinearCouplings::mimic(DofId dof) const {
  const auto found = mimics_.find(dof);
  return found == mimics_.end() ? nullptr : &found->second;
}

std::vector<bool> moving_links(const Linkage& linkage) {
  const LinearCouplings couplings(linkage);
  std::vector<bool> moves(linkage.links().size());
  for (const LinkId link : linkage.depth_first()) {
    const JointId joint = linkage.parent_joint(link);
    const LinkId carrier = linkage.carrier(link);
    moves[link.index] = (carrier && moves[carrier.index]) || (joint && !couplings.is_rigid(joint));
  }
  return moves;
}

AxisChain axis_chain(const Linkage& linkage, JointId id, const LinearCouplings& couplings) {
  const Joint& joint = linkage[id];
  const auto moved = components(joint.mobility.type());
  const auto count = static_cast<std::uint32_t>(moved.size());
  int free_turns = 0;
  int turns = 0;
  for (std::uint32_t index = 0; index < count; ++index) {
    const bool free = !couplings.is_constant({id, index});
    free_turns += is_angle(moved[index]) && free ? 1 : 0;
    turns += is_angle(moved[index]) && (free || joint.mobility[index].value != 0) ? 1 : 0;
  }
  AxisChain chain;
  chain.exact = free_turns == 0 || turns == 1;
  Vector6d values = joint.mobility.six_values();
  if (free_turns == 3 && (values.tail<3>().array() != 0).count() > 1)
    values.tail<3>() = -roll_pitch_yaw(to_pose(values).linear().transpose());
  const double sign = joint.inverted ? -1 : 1;
  Pose pending = joint.mobility_to_parent;
  for (std::uint32_t position = 0; position < count; ++position) {
    const DofId dof{id, joint.inverted ? count - 1 - position : position};
    const Component component = moved[dof.index];
    const int number = static_cast<int>(component);
    if (!couplings.is_constant(dof)) {
      chain.steps.push_back(
          {dof, is_angle(component), pending, sign * Eigen::Vector3d::Unit(number % 3), values[number]});
      pending.setIdentity();
      continue;
    }
    Vector6d constant = Vector6d::Zero();
    if (!is_angle(component) || free_turns > 0) {
      constant[number] = sign * linkage[dof].value;
    } else if (component == Component::ez) {  // Every type that turns has ez: take the whole rotation there.
      constant.tail<3>() = sign * joint.mobility.six_values().tail<3>();
    }
    if (!constant.isZero(0)) pending = pending * to_pose(constant);
  }
  finish_chain(chain, pending * joint.child_to_mobility);
  return chain;
}

Pose motion_of(const AxisStep& step) {
  return step.revolute ? Pose(Eigen::AngleAxisd(step.value, step.axis))
                       : Pose(Eigen::Translation3d(step.value * step.axis));
}

Eigen::Vector3d roll_pitch_yaw(const Eigen::Matrix3d& rotation) {
  const double level = std::hypot(rotation(0, 0), rotation(1, 0));
  const double yaw = level < 1e-14 ? 0 : std::atan2(rotation(1, 0), rotation(0, 0));
  const double sine = std::sin(yaw);
  const double cosine = std::cos(yaw);
  const double roll = std::atan2(sine * rotation(0, 2) - cosine * rotation(1, 2),
                                 cosine * rotation(1, 1) - sine * rotation(0, 1));
  return {roll, std::atan2(-rotation(2, 0), level), yaw};
}

}  // namespace daekit
