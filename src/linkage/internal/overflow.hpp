// Finite numbers can have sums and products that are not.
#pragma once

#include <daekit/linkage/poses.hpp>

namespace daekit {

/// The first link with a pose, a frame, a shape or a widget's transform that has a number past 1e100, or with
/// a mass that is not finite, in the linkage's unit or in metres. Null if there is none. The bound leaves
/// room for areas and volumes.
[[nodiscard]] inline LinkId find_overflow(const Linkage& linkage) {
  const double most = std::max(1.0, linkage.meter);
  const auto is_bounded = [&](const auto& numbers) { return (numbers.array().abs() * most < 1e100).all(); };
  const auto fits = [&](const auto& transform) { return is_bounded(transform.affine()); };
  const auto has_frames = [&](JointId id) {
    return !id || (fits(linkage[id].mobility_to_parent) && fits(linkage[id].child_to_mobility));
  };
  const Poses poses = world_poses(linkage);
  for (const LinkId link : linkage.links()) {
    bool finite = fits(poses[link]) && has_frames(linkage.parent_joint(link));
    for (const Subframe& subframe : linkage.subframes(link))
      finite = finite && fits(poses[link] * subframe.pose);
    for (const Widget& widget : linkage.widgets(link))
      finite = finite && fits(poses[link] * widget.link_from_mesh);
    for (const CollisionShape& shape : linkage.shapes(link)) {
      finite = finite && fits(poses[link] * shape.link_from_shape) && is_bounded(shape.size) &&
               is_bounded(Eigen::Vector2d(shape.radius, shape.length));
    }
    if (const auto& mass = linkage[link].mass_properties) {
      finite = finite && (poses[link] * mass->com * most).allFinite() &&
               !std::isinf(mass->mass.value_or(0)) &&
               (!mass->inertia || (*mass->inertia * most * most).allFinite());
    }
    if (!finite) return link;
  }
  for (const JointId closure : linkage.closures()) {
    if (!has_frames(closure)) return linkage.child(closure);
  }
  return {};
}

}  // namespace daekit
