// From COLLADA's shapes and geometries to collision shapes.
#pragma once

#include <daekit/bindings/collada.hpp>

#include "mapping/import/context.hpp"

namespace daekit {

/// Gives a hull or a mesh that of a geometry, in the `convention` of the place that uses it. A
/// `<convex_mesh>` makes it a hull. It is left without extent if the geometry cannot be loaded.
[[nodiscard]] CollisionShape with_geometry(LoadContext& context, CollisionShape shape,
                                           const collada::geometry_type& geometry,
                                           const Convention& convention);

/// Adds the shape after a transform, unless that leaves it no extent.
void add_moved_shape(LoadContext& context, Linkage& linkage, LinkId link, const CollisionShape& shape,
                     const Eigen::Affine3d& transform);

/// A `<shape>` of a body or of its instance, in the body's frame and `convention`, without its material. It
/// has no extent if it is faulty or empty, or if it needs a mesh and `with_meshes` is false.
template <class Shape>
[[nodiscard]] CollisionShape read_shape(LoadContext& context, const Shape& element,
                                        const Convention& convention, bool with_meshes);

}  // namespace daekit
