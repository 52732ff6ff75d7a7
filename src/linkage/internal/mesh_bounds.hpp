#pragma once

#include <daekit/linkage/mesh.hpp>

namespace daekit {

/// Around the finite positions.
[[nodiscard]] inline Eigen::AlignedBox3d bounds_of(const Mesh& mesh) {
  Eigen::AlignedBox3f bounds;
  for (const Eigen::Vector3f& position : mesh.positions) {
    if (position.allFinite()) bounds.extend(position);
  }
  return bounds.isEmpty() ? Eigen::AlignedBox3d() : bounds.cast<double>();
}

}  // namespace daekit
