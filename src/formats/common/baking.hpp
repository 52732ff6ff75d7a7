// Meshes made fit for other programs.
#pragma once

#include "formats/common/output.hpp"

namespace daekit {

/// A mesh with a material for each part. The linkage owns the materials.
struct BakedMesh {
  Mesh mesh;
  std::vector<const Material*> materials;
};

/// The materials that a widget shows, for a BakedMesh or as a key.
[[nodiscard]] std::vector<const Material*> materials_of(const Widget& widget);

/// A mesh under a linear map, as a key.
using MeshVariant = std::pair<const Mesh*, std::array<std::uint64_t, 9>>;
[[nodiscard]] MeshVariant mesh_variant(const Mesh& mesh, const Eigen::Matrix3d& linear);

/// Makes copies of meshes in which every number is finite, every vertex is distinct and in use, colours lie
/// in [0, 1], and normals are unit or else absent throughout. Reports what it has to drop, and
/// `output-too-large` once the copies pass the limit, after which it returns empty meshes.
class MeshBaker {
 public:
  static constexpr std::size_t max_elements = 400'000'000;  ///< Vertices and indices.

  explicit MeshBaker(Output& output) : output_(output) {}

  /// Keeps the parts as they are numbered, empty ones too. If there are `tags`, one for each vertex, vertices
  /// with different ones stay apart, and the copy's `source_indices` are their tags.
  [[nodiscard]] Mesh bake(const Mesh& mesh, const Eigen::Affine3d& transform,
                          std::vector<std::uint32_t> tags = {});

  /// All widgets as posed, in metres, turned by `turn`, with one part for each material. Each widget is
  /// welded by itself.
  [[nodiscard]] BakedMesh flatten(const Linkage& linkage, const Pose& turn);

  /// The same for positions alone, with triangles in one list and vertices left unwelded.
  [[nodiscard]] Mesh flatten_triangles(const Linkage& linkage, const Pose& turn);

  /// Counts further data toward the limit. False once that is passed.
  bool admit(std::size_t elements);

 private:
  Mesh finite_copy(const Mesh& mesh, const Eigen::Affine3d& transform);
  void for_each_posed(const Linkage& linkage, const Pose& turn,
                      const std::function<void(const Widget&, Mesh)>& visit);

  Output& output_;
  std::size_t elements_ = 0;
};

/// Joins equal vertices, and drops those that are not used.
void weld_vertices(Mesh& mesh);

/// Orders the triangles for the vertex cache, and the vertices by first use.
void optimise_for_drawing(Mesh& mesh);

/// The unit normal by the right-hand rule; zero for a triangle without area.
[[nodiscard]] Eigen::Vector3f face_normal(const Mesh& mesh, const std::uint32_t* corners);

}  // namespace daekit
