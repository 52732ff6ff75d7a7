#pragma once

#include <daekit/linkage/solve.hpp>

namespace daekit::linkage {

/// Takes a frame from one place to the next in a straight line, in steps so small that no joint leaps.
class PathFollower {
 public:
  /// The linkage must outlive it. `request` holds throughout, and its restarts serve the first place only.
  PathFollower(const Linkage& linkage, SolveRequest request);

  /// The last residual of `reach` is against this place. The result is valid until the next call.
  const Solution& move_to(const Reach& place);

 private:
  [[nodiscard]] Pose frame_of(const Reach& place);
  [[nodiscard]] bool leaps_to(const Solution& next) const;

  const Linkage& linkage_;
  SolveRequest request_;
  Solver solver_;
  ForwardKinematics kinematics_;
  Solution solution_;
};

}  // namespace daekit::linkage
