// The linearised equations of a group's loops and couplings.
#pragma once

#include <map>

#include "linkage/solver/sparse_system.hpp"
#include "linkage/statics/equilibrium_problem.hpp"

namespace daekit::linkage {

/// How the gaps of `EquilibriumProblem::gaps` change with a group's variables. Each link on a loop has its
/// twist as six more unknowns, so that the equations stay sparse however long the loops are.
class Equations {
 public:
  /// Both must outlive it. It has no slopes before `linearise`.
  Equations(const EquilibriumProblem& problem, const Group& group);

  /// What lengths count in: the typical distance between neighbouring joints on the loops.
  [[nodiscard]] double length() const { return length_; }

  /// Takes the slopes at the problem's present pose. The variables that are not 0 in `fixed` stay still.
  void linearise(const Eigen::VectorXi& fixed = {});
  /// How many motions keep the equations.
  [[nodiscard]] Eigen::Index freedoms() const;
  /// Orthonormal columns, which span those motions.
  [[nodiscard]] const Eigen::MatrixXd& motions();
  /// The shortest change of the variables that changes the gaps by `change`.
  [[nodiscard]] Eigen::VectorXd shortest(const Eigen::VectorXd& change);
  /// Weights for the slopes of the gaps, with which their sum is nearest to `gradient`.
  [[nodiscard]] Eigen::VectorXd nearest(const Eigen::VectorXd& gradient);

 private:
  /// A link on a loop, whose twist is that of `point()`.
  struct Body {
    LinkId link;
    std::uint32_t twist;  ///< Its first unknown.
  };
  /// Six equations: the twist of `child` is that of `parent`, and that of the joint between them.
  struct Edge {
    JointId joint;  ///< Null if the link has none.
    std::optional<Body> parent;
    std::optional<Body> child;  ///< Either is none for the head of the loops.
  };

  [[nodiscard]] Eigen::Vector3d point(LinkId link) const;
  [[nodiscard]] Eigen::Vector3d point(const Edge& edge) const;
  /// The variables among the joint's DoF.
  [[nodiscard]] std::vector<std::uint32_t> variables_of(JointId joint) const;
  /// The variables among the follower and its inputs.
  [[nodiscard]] std::vector<std::uint32_t> variables_of(DofId follower) const;
  void lay_out_edges();
  [[nodiscard]] bool moves(std::uint32_t variable) const {
    return fixed_.size() == 0 || fixed_[variable] == 0;
  }
  void fill(std::span<double> entries, const Edge& edge) const;
  void fill(std::span<double> entries, DofId follower) const;

  const EquilibriumProblem& problem_;
  const Group& group_;
  Eigen::Index variables_;
  std::uint32_t unknowns_;
  std::vector<Edge> edges_;  ///< Those of the tree, then the closures. The followers' blocks come after.
  double length_;
  SparseSystem system_;
  Eigen::VectorXi fixed_;
  std::optional<Elimination> elimination_;
  std::optional<Eigen::MatrixXd> motions_;
};

}  // namespace daekit::linkage
