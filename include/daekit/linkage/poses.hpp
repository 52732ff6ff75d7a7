// Joint values, forward kinematics, and what follows from the poses.
#pragma once

#include <daekit/api.hpp>
#include <daekit/linkage/model.hpp>

namespace daekit {

/// The pose of every link in the world.
///
///     const Poses poses = world_poses(linkage);
///     const LinkId base = linkage.find_link("base"), hand = linkage.find_link("hand");
///     const Pose base_from_hand = poses[base].inverse() * poses[hand];
class DAEKIT_API Poses {
 public:
  /// All at the identity.
  explicit Poses(std::size_t links = 0) : poses_(links + 1, Pose::Identity()) {}
  /// Unchecked. The null link, which is the world, has the identity.
  [[nodiscard]] const Pose& operator[](LinkId link) const { return poses_[link.index + 1U]; }
  [[nodiscard]] Pose& operator[](LinkId link) { return poses_[link.index + 1U]; }
  [[nodiscard]] std::size_t size() const { return poses_.size() - 1; }

 private:
  std::vector<Pose> poses_;
};

/// The poses at the values that the tree joints hold.
///
///     std::cout << world_poses(linkage)[linkage.find_link("hand")].translation() << '\n';
[[nodiscard]] DAEKIT_API Poses world_poses(const Linkage& linkage);

/// How far a closure is from shut. A tree joint has no error. `poses` must be of this linkage, which is not
/// checked. Throws std::out_of_range if there is no such joint.
///
///     const PoseError gap = joint_error(linkage, world_poses(linkage), linkage.find_joint("closure"));
[[nodiscard]] DAEKIT_API PoseError joint_error(const Linkage& linkage, const Poses& poses, JointId joint);

/// Updates the values that follow from others: coupled DoF from their formulas, then closures from the poses.
/// A closure keeps whole turns that agree with its pose. Returns the DoF whose formulas have no finite value
/// here; those keep the value that they had.
///
///     linkage[DofId{linkage.find_joint("hip")}].value = 0.5;
///     const std::vector<DofId> undefined = settle(linkage);
DAEKIT_API std::vector<DofId> settle(Linkage& linkage);

struct Setting {
  DofId dof;
  double value = 0;
};

/// Gives DoF values, whatever their locks and limits, then settles the linkage and returns what `settle`
/// does. Throws std::out_of_range, and changes nothing, if a DoF is not in the linkage.
///
///     const Setting bent{{linkage.find_joint("elbow")}, 0.5};
///     set_values(linkage, std::array{bent});
DAEKIT_API std::vector<DofId> set_values(Linkage& linkage, std::span<const Setting> settings);

/// All values in one list: the joints in the order of their ids, closures too, each with its DoF in order.
///
///     const std::vector<double> home = all_values(linkage);
[[nodiscard]] DAEKIT_API std::vector<double> all_values(const Linkage& linkage);
/// Where each joint starts in the list of `all_values`, and last the list's length.
///
///     const std::size_t elbow = value_offsets(linkage).at(linkage.find_joint("elbow").index);
///     std::cout << all_values(linkage)[elbow] << '\n';
[[nodiscard]] DAEKIT_API std::vector<std::size_t> value_offsets(const Linkage& linkage);
/// Stores a list like that of `all_values` as it is. Throws std::invalid_argument, and changes nothing, if
/// the length is wrong.
///
///     set_all_values(linkage, samples.samples.back().values);
DAEKIT_API void set_all_values(Linkage& linkage, std::span<const double> values);

/// Poses one linkage at many values. It keeps its own compact copy of the tree, and serves one thread.
///
///     ForwardKinematics kinematics(linkage);
///     const LinkId hand = linkage.find_link("hand");
///     std::cout << kinematics.update(all_values(linkage))[hand].translation() << '\n';
///     std::cout << kinematics.jacobian(hand) << '\n';
class DAEKIT_API ForwardKinematics {
 public:
  explicit ForwardKinematics(const Linkage& linkage);
  ForwardKinematics(ForwardKinematics&& other) noexcept;
  ForwardKinematics& operator=(ForwardKinematics&& other) noexcept;
  ~ForwardKinematics();

  /// Takes a list like that of `all_values`; coupled DoF follow their formulas instead. Allocates nothing.
  /// Throws std::invalid_argument if the length is wrong.
  const Poses& update(std::span<const double> values);

  /// At the last update: the velocity of the link's origin, then its angular velocity, both in the world, for
  /// a unit rate of each value. A coupled DoF's effect is in the columns of its inputs, and its own is zero.
  /// Throws std::out_of_range if there is no such link.
  [[nodiscard]] Eigen::Matrix<double, 6, Eigen::Dynamic> jacobian(LinkId link) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace daekit
