// Finding a joint's values from a pose. Export asks what import will find.
#pragma once

#include <daekit/linkage/joint.hpp>

#include "posing/rounding.hpp"

namespace daekit {

/// What a DoF's value is multiplied by when lengths are multiplied by `factor`.
[[nodiscard]] double dof_factor(const Joint& joint, std::size_t dof, double factor);

/// Gives the joint the values that come nearest to `child_to_parent`, and returns what they miss.
PoseError fit_values(Joint& joint, const Pose& child_to_parent);

/// Whether other values give the joint the pose that its own do, but for rounding.
[[nodiscard]] bool same_pose(const Joint& joint, const Mobility& other);

}  // namespace daekit
