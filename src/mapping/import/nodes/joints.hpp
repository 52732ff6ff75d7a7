// Scaling a joint, and checking the values that its extra stores.
#pragma once

#include <daekit/linkage/joint.hpp>

#include "mapping/common/joints.hpp"
#include "mapping/import/common/context.hpp"

namespace daekit::nodes {

/// Multiplies every length in the joint. A negative factor is a mirror through the origin.
void scale_lengths(Joint& joint, double factor);

/// Takes stored values, times `factor` for lengths, if they give the same pose as the joint's. If they do
/// not, it warns.
void prefer_values(LoadContext& context, Joint& joint, std::span<const double> values, double factor,
                   const xml::Element& joint_place);

/// Warns if `field`, which is `value` or `lock`, is outside the limits of a DoF.
void check_limits(LoadContext& context, const Joint& joint, double Dof::*field, const xml::Element& place);

}  // namespace daekit::nodes
