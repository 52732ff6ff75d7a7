// A node's transforms as one matrix.
#pragma once

#include <daekit/document/nodes.hpp>
#include <daekit/linkage/basics.hpp>
#include <optional>

#include "mapping/import/common/context.hpp"
#include "posing/rounding.hpp"
#include "scene/rigid_split.hpp"

namespace daekit {

/// Whether `options.non_rigid` leaves the transform out.
[[nodiscard]] bool is_ignored(const LoadOptions& options, const Transform& transform);

[[nodiscard]] const std::vector<double>& numbers_of(const Transform& transform);

/// The product of transforms, such as `transforms_of(attachment)`, under `options.non_rigid`. One that is
/// faulty is reported, and counts as the identity.
[[nodiscard]] NodeTransform combine(LoadContext& context, std::span<const Transform> transforms);

/// `combine(context, transforms_of(node))`
[[nodiscard]] NodeTransform node_transform(LoadContext& context, const collada::node_type& node);

/// The factor by which a leftover multiplies all lengths, if there is one. It is negative for a mirror.
[[nodiscard]] std::optional<double> uniform_scale(const Eigen::Matrix3d& leftover);

}  // namespace daekit
