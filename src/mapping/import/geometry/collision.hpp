// From geometries to collision shapes.
#pragma once

#include <daekit/linkage/model.hpp>

#include "mapping/import/geometry/widgets.hpp"

namespace daekit {

/// Gives a hull or a mesh that of a geometry, in the `convention` of the place that uses it. A
/// `<convex_mesh>` makes it a hull. It is left without extent if the geometry cannot be loaded.
[[nodiscard]] CollisionShape with_geometry(LoadContext& context, WidgetLoader& widgets, CollisionShape shape,
                                           const collada::geometry_type& geometry,
                                           const Convention& convention);

/// Adds the shape after a transform, or counts it as left out if it then has no extent.
void add_moved_shape(LoadContext& context, Linkage& linkage, LinkId link, const CollisionShape& shape,
                     const Eigen::Affine3d& transform);

}  // namespace daekit
