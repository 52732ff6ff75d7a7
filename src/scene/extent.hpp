#pragma once

#include <daekit/linkage/poses.hpp>

#include "linkage/internal/mesh_bounds.hpp"

namespace daekit {

/// In the world, around the boxes of the meshes; without any, around the origins of the links. It passes over
/// each mesh once, however often that is instanced.
[[nodiscard]] Eigen::AlignedBox3d rough_bounds(const Linkage& linkage, const Poses& poses);

/// The diagonal, or a metre if there is none.
[[nodiscard]] double size_of(const Eigen::AlignedBox3d& bounds, const Linkage& linkage);

}  // namespace daekit
