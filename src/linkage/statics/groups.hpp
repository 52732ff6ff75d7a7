// Splitting a linkage into parts whose statics have no bearing on each other.
#pragma once

#include <daekit/linkage/poses.hpp>

namespace daekit::linkage {

/// A closure, and the tree joints between its two links.
struct LoopPath {
  JointId closure;
  std::vector<std::pair<JointId, double>> joints;  ///< With 1 on the child's side, and -1 on the parent's.
};

struct Group {
  std::vector<JointId> joints;
  std::vector<DofId> variables;  ///< In the order of their ids.
  std::vector<LoopPath> loops;
  std::vector<DofId> followers;
  std::vector<LinkId> links;  ///< Those that the variables move, depth first. Only for `Ties::all`.

  [[nodiscard]] Eigen::Index equations() const {
    return static_cast<Eigen::Index>(6 * loops.size() + followers.size());
  }
  /// Its place among the variables, or -1.
  [[nodiscard]] Eigen::Index column_of(DofId dof) const;
};

enum class Ties : std::uint8_t {
  equations,  ///< Loops and couplings. A joint that is in none is in no group.
  all,        ///< Also one joint's carrying another.
};

[[nodiscard]] std::vector<Group> group_dofs(const Linkage& linkage,
                                            const std::function<bool(DofId)>& is_variable, Ties ties);

}  // namespace daekit::linkage
