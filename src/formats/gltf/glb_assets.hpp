#pragma once

#include <tiny_gltf.h>

#include "formats/common/baking.hpp"
#include "formats/gltf/glb_materials.hpp"

namespace daekit {

/// Fills a glTF model's buffer and meshes.
class GlbAssets {
 public:
  /// A mesh in the buffer: for each index list, a primitive that lacks its material, and its part.
  struct Geometry {
    std::string name;
    std::vector<std::pair<tinygltf::Primitive, std::size_t>> primitives;
    std::vector<std::uint32_t> tags{};  ///< Those of the baked mesh, in the order of the stored vertices.
  };

  GlbAssets(tinygltf::Model& model, GlbMaterials& materials) : model_(model), materials_(materials) {}

  /// Takes a mesh from MeshBaker.
  [[nodiscard]] Geometry add_geometry(Mesh mesh);

  /// The index of the glTF mesh, or -1 if the geometry is empty.
  int add_mesh(const Geometry& geometry, const std::vector<const Material*>& materials);

 private:
  int add_indices(const std::vector<std::uint32_t>& indices, std::size_t vertices);
  std::map<std::string, int> add_vertices(const Mesh& mesh);

  tinygltf::Model& model_;
  GlbMaterials& materials_;
};

}  // namespace daekit
