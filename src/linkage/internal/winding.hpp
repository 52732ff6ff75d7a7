#pragma once

#include <daekit/linkage/mesh.hpp>

namespace daekit {

inline void reverse_triangles(Mesh& mesh) {
  for (MeshPart& part : mesh.parts) {
    for (std::size_t k = 0; k + 2 < part.triangles.size(); k += 3)
      std::swap(part.triangles[k + 1], part.triangles[k + 2]);
  }
}

}  // namespace daekit
