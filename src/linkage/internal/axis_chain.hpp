// A linkage's joints as URDF and COLLADA kinematics have them: one axis each, through the origin of the child
// link.
#pragma once

#include <daekit/linkage/model.hpp>
#include <set>

namespace daekit {

/// Which DoF cannot move, and which follow one other in proportion.
class LinearCouplings {
 public:
  explicit LinearCouplings(const Linkage& linkage);

  /// Whether the DoF is locked, or follows only DoF that are.
  [[nodiscard]] bool is_constant(DofId dof) const;
  [[nodiscard]] bool is_rigid(JointId joint) const;  ///< Whether all its DoF are constant.

  /// The DoF as a linear function of one that mimics no other, or null.
  [[nodiscard]] const LinearForm* mimic(DofId dof) const;

 private:
  const Linkage& linkage_;
  std::set<DofId> constant_followers_;
  std::map<DofId, LinearForm> mimics_;
};

/// By link: whether a joint between it and the world has a DoF that is not constant.
[[nodiscard]] std::vector<bool> moving_links(const Linkage& linkage);

struct AxisStep {
  DofId dof;
  bool revolute = false;
  Pose origin = Pose::Identity();  ///< In the frame that the step before ends in.
  Eigen::Vector3d axis = Eigen::Vector3d::UnitZ();
  double value = 0;  ///< The DoF's, unless three successive turns need others to give the same pose.
};

struct AxisChain {
  std::vector<AxisStep> steps;
  std::optional<Pose> tail;  ///< A fixed step to the child link, if the last axis cannot end there.
  bool exact = true;         ///< False if successive turns stand in for a rotation vector.
};

/// A step for each DoF of a joint that is not constant. The others stay at their values.
[[nodiscard]] AxisChain axis_chain(const Linkage& linkage, JointId id, const LinearCouplings& couplings);

/// The step's own motion, at its value.
[[nodiscard]] Pose motion_of(const AxisStep& step);

/// The angles about the fixed axes x, y and z, accurate at and near a pitch of a right angle too.
[[nodiscard]] Eigen::Vector3d roll_pitch_yaw(const Eigen::Matrix3d& rotation);

}  // namespace daekit
