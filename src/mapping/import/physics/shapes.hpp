// From COLLADA's shapes to collision shapes.
#pragma once

#include <daekit/bindings/collada.hpp>

#include "mapping/import/geometry/collision.hpp"

namespace daekit {

/// A `<shape>` of a body or of its instance, in the body's frame and `convention`, without its material. It
/// may have no extent. Returns `nullopt` after reporting a fault, if it needs a mesh and `with_meshes` is
/// false, and for the sphere of radius 0 that daekit gives a body without shapes.
template <class Shape>
[[nodiscard]] std::optional<CollisionShape> read_shape(LoadContext& context, WidgetLoader& widgets,
                                                       const Shape& element, const Convention& convention,
                                                       bool with_meshes);

}  // namespace daekit
