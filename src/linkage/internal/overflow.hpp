// Finite numbers can have sums and products that are not.
#pragma once

#include <daekit/linkage/poses.hpp>

namespace daekit {

/// The first link with a pose, a frame, a mass or a widget's transform that is not finite, in the linkage's
/// unit or in metres. Null if there is none.
[[nodiscard]] inline LinkId find_overflow(const Linkage& linkage) {
  const double most = std::max(1.0, linkage.meter);
  const auto fits = [&](const auto& transform) {
    return transform.linear().allFinite() && (transform.translation() * most).allFinite();
  };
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
    for (const CollisionShape& shape : linkage.shapes(link))
      finite = finite && fits(poses[link] * shape.link_from_shape);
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
