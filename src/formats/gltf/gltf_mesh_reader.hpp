#pragma once

#include "formats/gltf/gltf_source.hpp"

namespace daekit::gltf {

/// All primitives of a glTF mesh as one Mesh, with a part for each material and only the vertices that are
/// drawn.
struct MergedMesh {
  /// Its mesh is null if nothing is drawn. It has no weights and no bones yet.
  Shape shape;
  std::vector<int> materials;  ///< For each part; -1 if it has none.
};

/// With the number of a skin's `joints`, the shape gets a skin unless the mesh has no weights. The bone after
/// the last joint holds the vertices that have none. A primitive with a fault is reported, and left out.
[[nodiscard]] MergedMesh read_mesh(Source& source, int index, std::optional<std::size_t> joints);

}  // namespace daekit::gltf
