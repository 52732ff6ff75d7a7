#include "linkage/follower.hpp"

#include "linkage/internal/dofs.hpp"
#include "linkage/motion.hpp"

namespace daekit::linkage {

PathFollower::PathFollower(const Linkage& linkage, SolveRequest request)
    : linkage_(linkage), request_(std::move(request)), solver_(linkage), kinematics_(linkage) {
  request_.reach.emplace_back();
}

Pose PathFollower::frame_of(const Reach& place) {
  return compose(kinematics_.update(solution_.values)[place.link], place.link_from_frame);
}

bool PathFollower::leaps_to(const Solution& next) const {
  constexpr double longest_turn = 0.2;
  bool leaps = false;
  std::size_t k = 0;
  for_each_dof(linkage_, [&](DofId dof) {
    // A rotation vector may change to its equivalent.
    const bool counts = is_angle(linkage_, dof) && !has_ball(linkage_[dof.joint].mobility.type()) &&
                        linkage_.coupling(dof) == nullptr;
    leaps = leaps || (counts && std::abs(next.values[k] - solution_.values[k]) > longest_turn);
    ++k;
  });
  return leaps;
}

const Solution& PathFollower::move_to(const Reach& place) {
  Reach& aim = request_.reach.back() = place;
  if (!solution_.converged) return solution_ = solver_.solve(request_);

  constexpr double shortest_share = 1e-5;
  constexpr int most_steps = 2000;
  request_.restarts = 0;
  const Pose start = frame_of(place);
  const Eigen::Quaterniond first(start.linear());
  const Eigen::Quaterniond last = place.orientation.value_or(first).normalized();
  double done = 0;
  double share = 1;
  for (int steps = 0; done < 1 && share >= shortest_share && steps < most_steps; ++steps) {
    const double next = std::min(done + share, 1.0);
    aim.position = start.translation() + next * (place.position - start.translation());
    if (place.orientation) aim.orientation = first.slerp(next, last);
    const Solution& tried = solver_.solve(request_);
    if (tried.converged && !leaps_to(tried)) {
      solution_ = tried;
      share = 1.5 * (next - std::exchange(done, next));
    } else {
      solver_.start_from(solution_.values);
      share = (next - done) / 4;
    }
  }
  if (done < 1) {
    const Pose end = frame_of(place);
    const double angle = place.orientation ? last.angularDistance(Eigen::Quaterniond(end.linear())) : 0;
    solution_.reach.back() = {{(end.translation() - place.position).norm(), angle}, false};
  }
  return solution_;
}

}  // namespace daekit::linkage
