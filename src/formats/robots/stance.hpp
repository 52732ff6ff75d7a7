// A free body on level ground, which is square to the linkage's up axis.
#pragma once

#include <daekit/linkage/poses.hpp>

#include "contact/colliders.hpp"

namespace daekit {

/// Along the world's axes.
[[nodiscard]] inline Eigen::Vector3d up_of(const Linkage& linkage) {
  return Eigen::Vector3d::Unit(static_cast<int>(linkage.up_axis));
}

/// The height of the lowest point of the links' shapes, planes aside. It is infinite if there is none.
[[nodiscard]] double lowest_height(const Poses& poses, const Colliders& colliders,
                                   std::span<const LinkId> links, const Eigen::Vector3d& up);

/// The move in the world that puts the links, as one rigid body, at rest on the ground at height 0. It tilts
/// them onto their feet, if that takes no more than a fifth of a radian.
[[nodiscard]] Pose move_to_rest(const Linkage& linkage, const Poses& poses, const Colliders& colliders,
                                std::span<const LinkId> links, Solids& solids);

/// A share of the weight that the ground bears.
struct Support {
  LinkId link;
  Eigen::Vector3d point;  ///< In the world.
  double kilograms = 0;
};

/// The least forces at the links' lowest points that balance their weight, or come nearest to that.
[[nodiscard]] std::vector<Support> supports_of(const Linkage& linkage, const Poses& poses,
                                               const Colliders& colliders, std::span<const LinkId> links,
                                               Solids& solids);

/// As `find_efforts`, while the supports push against gravity.
[[nodiscard]] std::optional<std::vector<double>> find_stance_efforts(Linkage linkage,
                                                                     std::span<const Support> supports,
                                                                     std::span<const DofId> held);

}  // namespace daekit
