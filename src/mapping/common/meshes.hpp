#pragma once

#include <daekit/linkage/mesh.hpp>

namespace daekit {

/// The indices of all parts, one after the other.
[[nodiscard]] inline std::vector<std::uint32_t> all_triangles(const Mesh& mesh) {
  std::vector<std::uint32_t> indices;
  for (const MeshPart& part : mesh.parts)
    indices.insert(indices.end(), part.triangles.begin(), part.triangles.end());
  return indices;
}

}  // namespace daekit
