// A node's transforms as matrices, and their split into what a joint holds and what its widgets do.
#pragma once

#include <daekit/linkage/basics.hpp>
#include <daekit/mapping/views.hpp>
#include <optional>

#include "mapping/context.hpp"

namespace daekit {

/// What "within", "rigid" and "uniform" allow, relative.
inline constexpr double rounding_tolerance = 1e-5;

struct NodeTransform {
  Eigen::Affine3d parent_from_node = Eigen::Affine3d::Identity();
  /// The product of the `<rotate>`s alone, which stands in for the rotation of a singular matrix.
  Eigen::Quaterniond rotates = Eigen::Quaterniond::Identity();
};

/// The product of transforms, such as `transforms_of(attachment)`, under `options.non_rigid`. One that is
/// faulty is reported, and counts as the identity.
[[nodiscard]] NodeTransform combine(LoadContext& context, std::span<const Transform> transforms);

/// `combine(context, transforms_of(node))`
[[nodiscard]] NodeTransform node_transform(LoadContext& context, const collada::node_type& node);

/// `rigid * leftover` is the transform that was split.
struct RigidSplit {
  Pose rigid = Pose::Identity();
  Eigen::Matrix3d leftover = Eigen::Matrix3d::Identity();  ///< Scale, shear and mirror.
};

/// Splits `inherited * transform` by polar decomposition. For a mirror, the rotation is that of the negated
/// matrix. A leftover that is only rounding is exactly the identity.
[[nodiscard]] RigidSplit split_rigid(const NodeTransform& transform,
                                     const Eigen::Matrix3d& inherited = Eigen::Matrix3d::Identity());

/// The factor by which a leftover multiplies all lengths, if there is one. It is negative for a mirror.
[[nodiscard]] std::optional<double> uniform_scale(const Eigen::Matrix3d& leftover);

}  // namespace daekit
