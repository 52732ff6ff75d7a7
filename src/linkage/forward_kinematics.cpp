#include <algorithm>
#include <daekit/linkage/poses.hpp>
#include <stdexcept>

#include "linkage/motion.hpp"

namespace daekit {

struct ForwardKinematics::State {
  /// `pose of link = pose of carrier * before * motion * after`
  struct Step {
    Pose before;
    Pose after;
    LinkId link;
    LinkId carrier;
    std::size_t first_value = 0;
    linkage::Motion motion;
    bool has_joint = false;
    bool has_after = false;  ///< False if `after` is the identity.
  };
  struct Follower {
    std::size_t value;
    Expression formula;
  };

  std::vector<Step> steps;           ///< Each after its carrier's.
  std::vector<std::size_t> step_of;  ///< By link.
  std::vector<Follower> followers;   ///< Each after those that it reads.
  std::vector<std::size_t> offsets;
  std::vector<double> values;
  Poses poses;

  [[nodiscard]] std::size_t position(DofId dof) const { return offsets[dof.joint.index] + dof.index; }
  /// Small enough for std::function to hold without allocating.
  [[nodiscard]] Expression::Values reader() const {
    return [this](DofId dof) { return values[position(dof)]; };
  }
};

ForwardKinematics::ForwardKinematics(const Linkage& linkage) : state_(std::make_unique<State>()) {
  State& state = *state_;
  state.offsets = value_offsets(linkage);
  state.values.resize(state.offsets.back());
  state.poses = Poses(linkage.links().size());
  state.step_of.resize(linkage.links().size());
  state.steps.reserve(linkage.links().size());
  for (const LinkId link : linkage.depth_first()) {
    state.step_of[link.index] = state.steps.size();
    State::Step& step = state.steps.emplace_back();
    step.link = link;
    step.carrier = linkage.carrier(link);
    const JointId id = linkage.parent_joint(link);
    if (!id) {
      step.before = linkage.carrier_from_link(link);
      continue;
    }
    const Joint& joint = linkage[id];
    step.before = joint.mobility_to_parent;
    step.after = joint.child_to_mobility;
    step.first_value = state.offsets[id.index];
    step.motion = {joint.mobility.type(), joint.inverted};
    step.has_joint = true;
    step.has_after = step.after.matrix() != Eigen::Matrix4d::Identity();
  }
  for (const DofId dof : linkage.coupled_dofs()) {
    state.followers.push_back({state.position(dof), *linkage.coupling(dof)});
  }
  update(all_values(linkage));
}

ForwardKinematics::ForwardKinematics(ForwardKinematics&& other) noexcept = default;
ForwardKinematics& ForwardKinematics::operator=(ForwardKinematics&& other) noexcept = default;
ForwardKinematics::~ForwardKinematics() = default;

const Poses& ForwardKinematics::update(std::span<const double> values) {
  State& state = *state_;
  if (values.size() != state.values.size()) {
    throw std::invalid_argument("daekit: the list does not hold one value for each DoF");
  }
  std::copy(values.begin(), values.end(), state.values.begin());
  for (const State::Follower& follower : state.followers) {
    const double value = follower.formula.evaluate(state.reader());
    if (std::isfinite(value)) state.values[follower.value] = value;
  }
  for (const State::Step& step : state.steps) {
    Pose& pose = state.poses[step.link];
    Pose middle;
    Pose& moved = step.has_after ? middle : pose;
    linkage::compose(state.poses[step.carrier], step.before, moved);
    if (step.has_joint) step.motion.apply(&state.values[step.first_value], moved);
    if (step.has_after) linkage::compose(middle, step.after, pose);
  }
  return state.poses;
}

Eigen::Matrix<double, 6, Eigen::Dynamic> ForwardKinematics::jacobian(LinkId link) const {
  const State& state = *state_;
  Eigen::Matrix<double, 6, Eigen::Dynamic> result;
  result.setZero(6, static_cast<Eigen::Index>(state.values.size()));
  const auto column = [&](std::size_t value) { return result.col(static_cast<Eigen::Index>(value)); };

  for (LinkId above = link; above;) {
    const State::Step& step = state.steps[state.step_of.at(above.index)];
    above = step.carrier;
    if (!step.has_joint) continue;
    const double* values = &state.values[step.first_value];
    const Pose before = linkage::compose(state.poses[step.carrier], step.before);
    Pose after = before;
    step.motion.apply(values, after);
    const auto twists = step.motion.twists(values, before, after, state.poses[link].translation());
    for (std::size_t k = 0; k < components(step.motion.type).size(); ++k)
      column(step.first_value + k) = twists[k];
  }
  for (auto follower = state.followers.rbegin(); follower != state.followers.rend(); ++follower) {
    const linkage::Twist twist = column(follower->value);
    if (twist.isZero(0)) continue;
    column(follower->value).setZero();
    for (const DofId input : follower->formula.inputs()) {
      column(state.position(input)) += twist * follower->formula.derivative(state.reader(), input);
    }
  }
  return result;
}

}  // namespace daekit
