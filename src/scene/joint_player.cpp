#include "scene/joint_player.hpp"

#include <cmath>

#include "scene/curves.hpp"

namespace daekit {

JointPlayer::JointPlayer(const Linkage& linkage, const Clip& clip)
    : linkage_(linkage),
      offsets_(value_offsets(linkage)),
      coupled_(linkage.coupled_dofs()),
      following_(coupled_),
      values_(all_values(linkage)) {
  for (const Channel& channel : clip.channels) {
    const DofId dof{linkage.parent_joint(channel.link), static_cast<std::uint32_t>(channel.item)};
    if (channel.what == Animated::joint && !linkage.coupling(dof)) driven_[dof] = &channel;
  }
  if (driven_.empty() || linkage.closures().empty()) return;
  for (const JointId joint : linkage.joints()) {
    for (DofId dof{joint}; !linkage.is_closure(joint) && dof.index < linkage[joint].mobility.size();
         ++dof.index) {
      if (!driven_.contains(dof) && !linkage.coupling(dof) && !is_set(linkage[dof].lock))
        following_.push_back(dof);
    }
  }
  if (following_.size() > coupled_.size()) solver_.emplace(linkage);
}

const std::vector<double>& JointPlayer::values_at(double time) {
  const auto value_of = [&](DofId dof) -> double& { return values_[offsets_[dof.joint.index] + dof.index]; };
  SolveRequest request{.restarts = 0, .pass_singular_poses = true};
  for (const auto& [dof, channel] : driven_) {
    evaluate_into(*channel->curve, time, &value_of(dof));
    if (solver_ && std::isfinite(value_of(dof))) request.set.push_back({dof, value_of(dof)});
  }
  if (solver_) {
    if (const Solution& solution = solver_->solve(request); solution.converged) values_ = solution.values;
  }
  for (const DofId dof : coupled_) {
    const double value = linkage_.coupling(dof)->evaluate(value_of);
    if (std::isfinite(value)) value_of(dof) = value;
  }
  return values_;
}

}  // namespace daekit
