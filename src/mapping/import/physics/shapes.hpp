// From COLLADA's shapes to collision shapes.
#pragma once

#include <daekit/bindings/collada.hpp>

#include "mapping/import/geometry/collision.hpp"

namespace daekit {

/// A `<shape>` of a body or of its instance, in the body's frame and `convention`, without its material. It
/// has no extent if it is faulty or empty, or if it needs a mesh and `with_meshes` is false.
template <class Shape>
[[nodiscard]] CollisionShape read_shape(LoadContext& context, WidgetLoader& widgets, const Shape& element,
                                        const Convention& convention, bool with_meshes);

}  // namespace daekit
