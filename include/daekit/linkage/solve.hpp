// Closing loops and inverse kinematics.
#pragma once

#include <daekit/api.hpp>
#include <daekit/linkage/poses.hpp>

namespace daekit {

/// A place in the world for a frame on a link.
struct Reach {
  LinkId link;
  Eigen::Vector3d position = Eigen::Vector3d::Zero();
  std::optional<Eigen::Quaterniond> orientation;  ///< Need not be of unit length.
  Pose link_from_frame = Pose::Identity();
  int priority = 0;
  double weight = 1;
};

struct SolveRequest {
  /// Moved to their values in small steps and held there, whatever their locks and limits. A coupled DoF
  /// follows its formula all the same.
  std::vector<Setting> set;
  std::vector<Reach> reach;
  /// How many other starting poses to try while a `reach` is missed. They are the same on every run, and
  /// fewer in proportion where more than about 100 DoF move together.
  int restarts = 100;
  /// Let the set DoF go through a singular pose, into whichever assembly lies beyond.
  bool pass_singular_poses = false;
};

/// What is left on a closure, or on the targets of a joint.
struct JointResidual {
  JointId joint;
  PoseError error;
  bool met = true;
};

struct ReachResidual {
  PoseError error;
  bool met = true;
};

struct Solution {
  /// Whether all limits, locks and closures hold. A missed target does not change it.
  bool converged = false;
  std::vector<double> values;  ///< For `set_all_values`. The nearest miss, unless `converged`.
  /// The closures that stay open, and the coupled joints that break a limit or have no value.
  std::vector<JointId> unmet;
  std::vector<JointResidual> closures;  ///< In the order of `Linkage::closures()`.
  std::vector<JointResidual> targets;   ///< One for each joint that has a target.
  std::vector<ReachResidual> reach;     ///< In the order of the request.
  int iterations = 0;
  /// The set DoF stopped short, before a pose in which the actuators lose their hold and beyond which lies
  /// another assembly. The solution has then not converged, and `values` are those of that pose.
  bool singular = false;
};

/// Starts at the linkage's values and stays on their branch. In falling priority it meets limits, locks and
/// closures; targets; and postures and springs. If the first of these cannot all hold, `converged` is false
/// and the values are the nearest miss. Throws std::invalid_argument for a number that is not finite, a zero
/// quaternion or a negative weight in the request.
///
///     const Solution solution = solve(linkage, {.reach = {{linkage.find_link("hand"), {0.4, 0, 0.2}}}});
///     if (solution.converged && solution.reach[0].met) set_all_values(linkage, solution.values);
[[nodiscard]] DAEKIT_API Solution solve(const Linkage& linkage, const SolveRequest& request = {});

/// Solves again and again, each time from the last solution that converged, and reuses its analysis of the
/// mechanism. The linkage must outlive it and stay unchanged, apart from its values. It serves one thread.
///
///     Solver solver(linkage);
///     const DofId crank{linkage.find_joint("crank")};
///     for (const double angle : {0.1, 0.2}) std::cout << solver.solve({.set = {{crank, angle}}}).converged;
class DAEKIT_API Solver {
 public:
  explicit Solver(const Linkage& linkage);
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  /// As the function `solve`. The result is valid until the next call.
  const Solution& solve(const SolveRequest& request);
  /// Makes the next solve start from a list like that of `all_values`. Throws std::invalid_argument if the
  /// length is wrong.
  void start_from(std::span<const double> values);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// How many independent motions the linkage has at its pose: the tree's DoF that are not locked, coupled or
/// limited to one value, less the rank of the closures' constraints. A singular pose has more.
///
///     const bool is_rigid = count_freedoms(linkage) == 0;
[[nodiscard]] DAEKIT_API std::size_t count_freedoms(const Linkage& linkage);

}  // namespace daekit
