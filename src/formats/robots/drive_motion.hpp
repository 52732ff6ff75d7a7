// How the links move when one drive does, and the others stand.
#pragma once

#include <daekit/linkage/poses.hpp>
#include <daekit/linkage/statics.hpp>
#include <map>

namespace daekit {

/// In the world, and in the linkage's unit.
struct LinkVelocity {
  Eigen::Vector3d linear = Eigen::Vector3d::Zero();  ///< Of the link's origin.
  Eigen::Vector3d angular = Eigen::Vector3d::Zero();

  /// The velocity of a point that lies at `offset` from the origin.
  [[nodiscard]] Eigen::Vector3d at(const Eigen::Vector3d& offset) const {
    return linear + angular.cross(offset);
  }
  /// Where a short move takes the link.
  [[nodiscard]] Pose moved(Pose pose, double time) const;
};

/// Only for the links that hang on a joint that moves.
using DriveMotion = std::map<LinkId, LinkVelocity>;

/// For a unit rate of the drive's value. It takes time in proportion to those links.
[[nodiscard]] DriveMotion motion_of_drive(const Linkage& linkage, const Poses& poses, const Drive& drive);

/// The mass or the moment of inertia that the drive moves at this pose, in SI units.
[[nodiscard]] double inertia_seen(const Linkage& linkage, const Poses& poses, const Drive& drive);

}  // namespace daekit
