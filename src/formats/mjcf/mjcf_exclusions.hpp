#pragma once

#include <daekit/linkage/statics.hpp>

#include "contact/colliders.hpp"
#include "formats/mjcf/mjcf_model.hpp"

namespace daekit {

/// Excludes the contacts of the pairs of bodies that cannot part, and counts them in a note. Those are the
/// two sides of a hinge, and hulls that touch at the pose, if no small move of a drive opens a gap between
/// them. Bodies that only a free joint connects are never excluded. The `colliders` are convex.
void exclude_pairs(MjcfModel& model, const Colliders& colliders, std::span<const Drive> drives);

}  // namespace daekit
