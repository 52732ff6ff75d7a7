#include <daekit/linkage/sweep.hpp>

#include <daekit/linkage/statics.hpp>
#include "linkage/follower.hpp"
#include "linkage/internal/require.hpp"
#include "linkage/motion.hpp"

namespace daekit {
namespace {

Pose link_from_track(const Linkage& linkage, const Track& track) {
  static_cast<void>(linkage[track.link]);
  if (track.subframe.empty()) return Pose::Identity();
  const Subframe* subframe = linkage.find_subframe(track.link, track.subframe);
  if (!subframe) throw std::invalid_argument("daekit: the link has no subframe " + track.subframe);
  return subframe->pose;
}

void check_sweep(const Linkage& linkage, const SweepRequest& request) {
  const DofRange* range = request.range();
  linkage::require(!request.settle || (range && request.solve.reach.empty()),
                   "a sweep that settles cannot reach");
  if (range) {
    linkage::require(range->steps > 0, "a sweep needs at least one step");
    linkage::require(std::isfinite(range->from) && std::isfinite(range->to),
                     "a sweep's range must be finite");
    linkage::require(linkage.coupling(range->dof) == nullptr, "a coupled DoF cannot be swept");
    return;
  }
  const auto& path = std::get<ReachPath>(request.along);
  linkage::require(!path.empty(), "a path needs at least one point");
  for (const Reach& point : path)
    linkage::require(point.link == path.front().link, "a path must be for one link");
}

/// Solves the samples of one sweep, in order.
class SampleSolver {
 public:
  SampleSolver(const Linkage& linkage, const SweepRequest& request)
      : request_(request), step_(request.solve), solver_(linkage) {
    request.range() ? step_.set.push_back({request.range()->dof})
                    : static_cast<void>(follower_.emplace(linkage, request.solve));
    if (request.settle || request.efforts) posed_ = linkage;
    for (const Setting& setting : step_.set) held_.push_back(setting.dof);
  }

  SweepSample sample(std::size_t index) {
    SweepSample sample{static_cast<double>(index)};
    if (const DofRange* range = request_.range())
      step_.set.back().value = sample.value =
          std::lerp(range->from, range->to, sample.value / static_cast<double>(range->steps));
    const Solution& solution =
        follower_ ? follower_->move_to(std::get<ReachPath>(request_.along)[index]) : drive();
    sample.assembled = solution.converged;
    sample.singular = solution.singular;
    sample.values = solution.values;
    for (const JointResidual& closure : solution.closures) sample.closures.push_back(closure.error);
    if (follower_) sample.reached = solution.reach.back();
    if (posed_ && solution.converged) set_all_values(*posed_, solution.values);
    if (posed_ && request_.efforts) {
      sample.efforts = find_efforts(*posed_, held_).value_or(std::vector<double>());
      if (!solution.converged) std::fill(sample.efforts.begin(), sample.efforts.end(), unset);
    }
    return sample;
  }

 private:
  const Solution& drive() {
    if (posed_ && request_.settle) {
      rested_ = find_rest(*posed_, step_.set).solution;
      rested_.closures.resize(posed_->closures().size());
      return rested_;
    }
    const Solution& solution = solver_.solve(step_);
    // Another starting pose would break the path.
    if (solution.converged) step_.restarts = 0;
    return solution;
  }

  const SweepRequest& request_;
  SolveRequest step_;
  Solver solver_;
  std::optional<linkage::PathFollower> follower_;
  std::optional<Linkage> posed_;  ///< At the last sample that assembled, if statics need it.
  std::vector<DofId> held_;
  Solution rested_;
};

}  // namespace

Sweep sweep(const Linkage& linkage, const SweepRequest& request) {
  Sweep result{request, {}};
  sweep_each(linkage, request, [&](const SweepSample& sample) { result.samples.push_back(sample); });
  return result;
}

void sweep_each(const Linkage& linkage, const SweepRequest& request,
                const std::function<void(const SweepSample&)>& visit) {
  check_sweep(linkage, request);
  std::vector<Pose> offsets;
  offsets.reserve(request.tracks.size());
  for (const Track& track : request.tracks) offsets.push_back(link_from_track(linkage, track));

  SampleSolver solver(linkage, request);
  ForwardKinematics kinematics(linkage);
  for (std::size_t k = 0; k < request.samples(); ++k) {
    SweepSample sample = solver.sample(k);
    const Poses& poses = kinematics.update(sample.values);
    for (std::size_t t = 0; t < offsets.size(); ++t) {
      sample.tracks.push_back(linkage::compose(poses[request.tracks[t].link], offsets[t]));
    }
    visit(sample);
  }
}

}  // namespace daekit
