// Scaling a joint, and finding its values from a pose.
#pragma once

#include <daekit/linkage/joint.hpp>

#include "mapping/import/context.hpp"

namespace daekit::scene {

/// Multiplies every length in the joint. A negative factor is a mirror through the origin.
void scale_lengths(Joint& joint, double factor);

/// What a DoF's value is multiplied by when lengths are multiplied by `factor`.
[[nodiscard]] double dof_factor(const Joint& joint, std::size_t dof, double factor);

/// Gives the joint the values that come nearest to `child_to_parent`, and returns what they miss.
PoseError fit_values(Joint& joint, const Pose& child_to_parent);

/// Whether other values give the joint the pose that its own do, but for rounding.
[[nodiscard]] bool same_pose(const Joint& joint, const Mobility& other);

/// Takes stored values, times `factor` for lengths, if they give the same pose as the joint's. If they do
/// not, it warns.
void prefer_values(LoadContext& context, Joint& joint, std::span<const double> values, double factor,
                   const xml::Element& joint_place);

/// Whether the error is more than rounding explains, in this joint and between frames up to `reach` from
/// their origin.
[[nodiscard]] bool exceeds_rounding(const PoseError& error, const Joint& joint, double reach);

/// "0.05 in length and 0 rad in angle"
[[nodiscard]] std::string describe_error(const PoseError& error);

/// Warns if `field`, which is `value` or `lock`, is outside the limits of a DoF.
void check_limits(LoadContext& context, const Joint& joint, double Dof::*field, const xml::Element& place);

}  // namespace daekit::scene
