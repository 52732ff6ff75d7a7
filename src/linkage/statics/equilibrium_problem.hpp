// The energy of a linkage and the equations of its loops and couplings, as functions of its values.
#pragma once

#include "linkage/motion.hpp"
#include "linkage/statics/groups.hpp"

namespace daekit::linkage {

/// Every DoF is independent here, those of closures and followers too. Where a function takes a `size`,
/// lengths count in that.
class EquilibriumProblem {
 public:
  /// The linkage must outlive it. It starts at the linkage's values.
  explicit EquilibriumProblem(const Linkage& of);

  const Linkage& linkage;
  std::vector<double> values;  ///< As from `all_values`.

  [[nodiscard]] std::size_t position(DofId dof) const { return offsets_[dof.joint.index] + dof.index; }
  [[nodiscard]] double& operator[](DofId dof) { return values[position(dof)]; }

  /// Follows the values. Each link must come after its carrier.
  void pose(std::span<const LinkId> links);
  /// How far apart the group's joints and masses are; never 0.
  [[nodiscard]] double size_of(const Group& group) const;
  /// What the DoF counts in.
  [[nodiscard]] double unit_of(DofId dof, double size) const;

  /// In joules, with heights counted from `origin`.
  [[nodiscard]] double energy(const Group& group, const Eigen::Vector3d& origin) const;
  /// Six for each closure, then one for each follower.
  [[nodiscard]] Eigen::VectorXd gaps(const Group& group, double size) const;
  /// The derivative of `energy + multipliers * gaps` by each value of the group's joints, in a list like
  /// `values`. It takes linear time, and is valid until the next call.
  const std::vector<double>& gradient(const Group& group, const Eigen::VectorXd& multipliers, double size);
  [[nodiscard]] const Poses& poses() const { return poses_; }
  /// The joint's frames in the world, before and after its motion.
  [[nodiscard]] std::pair<Pose, Pose> frames_of(JointId joint) const;
  [[nodiscard]] std::array<Twist, 6> twists_of(JointId joint, const Eigen::Vector3d& point) const;
  /// Where the joint's child has the frame after the joint's motion.
  [[nodiscard]] Pose end_of(JointId joint) const;
  [[nodiscard]] Expression::Values reader() const;

 private:
  /// A force at `point`, and a torque. What does not move takes it to no effect.
  void push(LinkId link, const Vector6d& wrench, const Eigen::Vector3d& point);
  void add_work(JointId joint, const Vector6d& wrench, const Eigen::Vector3d& point);

  std::vector<std::size_t> offsets_;
  Eigen::Vector3d lift_;  ///< The energy of a kilogram for each unit that it moves.
  Poses poses_;
  std::vector<Vector6d> wrenches_;  ///< By link, about its origin.
  std::vector<double> gradient_;
};

}  // namespace daekit::linkage
