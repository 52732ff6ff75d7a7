// Splitting a linkage into parts whose statics have no bearing on each other.
#pragma once

#include <daekit/linkage/poses.hpp>

#include "linkage/internal/loop_groups.hpp"

namespace daekit::linkage {

struct Group {
  std::vector<JointId> joints;
  std::vector<DofId> variables;  ///< In the order of their ids.
  std::vector<JointId> closures;
  std::vector<LoopGroup> loops;  ///< Of those closures, in the same order.
  std::vector<DofId> followers;
  std::vector<LinkId> links;  ///< Those that the variables move, depth first. Only for `Ties::all`.

  [[nodiscard]] Eigen::Index equations() const {
    return static_cast<Eigen::Index>(6 * closures.size() + followers.size());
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
