// How far convex shapes reach, and how far they overlap.
#pragma once

#include <daekit/linkage/shapes.hpp>

namespace daekit {

/// The point of a shape, other than a plane, that lies furthest in a direction of unit length. Both are in
/// the shape's frame.
[[nodiscard]] Eigen::Vector3d furthest_point(const CollisionShape& shape, const Eigen::Vector3d& direction);

/// The shortest move that parts the hulls of two shapes. It is never too short. If they are apart it is
/// negative, and no further from 0 than their distance. Two planes are infinitely far apart. The search ends
/// early if the move is known to be longer than `enough`.
[[nodiscard]] double overlap_of(const CollisionShape& first, const Pose& here, const CollisionShape& second,
                                const Pose& there, double enough = std::numeric_limits<double>::infinity());

/// The point of a placed shape, other than a plane, that lies furthest in a direction of unit length.
[[nodiscard]] inline Eigen::Vector3d furthest_point(const CollisionShape& shape, const Pose& pose,
                                                    const Eigen::Vector3d& direction) {
  return pose * furthest_point(shape, pose.linear().transpose() * direction);
}

/// In the shape's own frame. That of a plane is all of space.
[[nodiscard]] Eigen::AlignedBox3d box_around(const CollisionShape& shape);

/// The box around a box that has moved. All of space stays as it is.
[[nodiscard]] inline Eigen::AlignedBox3d moved_box(const Eigen::AlignedBox3d& box, const Pose& pose) {
  return box.sizes().allFinite() ? box.transformed(pose) : box;
}

}  // namespace daekit
