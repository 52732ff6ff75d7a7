#pragma once

#include <daekit/linkage/poses.hpp>
#include <daekit/scene/scene.hpp>

#include "formats/gltf/glb_file.hpp"

namespace daekit {

/// Adds skinned and morphed meshes to a file that has its links' nodes.
class GlbDeformers {
 public:
  /// `world` is the node above all links. The arguments must outlive the object.
  GlbDeformers(GlbFile& file, const Scene& scene, const LinkNodes& nodes, int world)
      : file_(file), scene_(scene), nodes_(nodes), world_(world), poses_(world_poses(scene.linkage)) {}

  /// The node that draws the shape; `no_node` if it has nothing to draw.
  int add(LinkId link, std::size_t index);

 private:
  /// All that the stored vertices depend on.
  struct Key {
    const Mesh* mesh;
    const Skin* skin;
    const void* targets;
    std::array<double, 16> node_from_mesh;
    std::vector<std::uint32_t> joints;  ///< For each bone, its place in the glTF skin.
    bool is_mirrored;
    auto operator<=>(const Key&) const = default;  // NOLINT(modernize-use-nullptr): a fault of clang-tidy 14
  };

  [[nodiscard]] int add_skin(const Shape& shape, std::vector<std::uint32_t>& joints);
  [[nodiscard]] GlbAssets::Geometry add_geometry(const Shape& shape, const Key& key);
  void add_influences(const Skin& skin, const Key& key, GlbAssets::Geometry& geometry);
  void add_targets(const Shape& shape, GlbAssets::Geometry& geometry);
  [[nodiscard]] int add_offsets(const std::vector<Eigen::Vector3f>& offsets,
                                const std::vector<std::uint32_t>& vertices);

  GlbFile& file_;
  const Scene& scene_;
  const LinkNodes& nodes_;
  int world_;
  Poses poses_;
  std::map<Key, GlbAssets::Geometry> geometries_;
  std::map<std::pair<std::vector<int>, std::vector<float>>, int>
      skins_;  ///< By joints and inverse bind matrices.
};

}  // namespace daekit
