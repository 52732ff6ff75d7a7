#pragma once

#include <daekit/linkage/mesh.hpp>
#include <daekit/linkage/shapes.hpp>

namespace daekit {

/// The mesh of a primitive, in its own frame, with texture coordinates. Each flat face shows the whole image,
/// upright where z is up and not mirrored from outside. A round surface wraps it once about z, from +x.
[[nodiscard]] Mesh with_texcoords(const Mesh& primitive, ShapeKind kind);

}  // namespace daekit
