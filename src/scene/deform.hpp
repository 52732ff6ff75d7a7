// Morphing and skinning.
#pragma once

#include <daekit/linkage/poses.hpp>
#include <daekit/scene/scene.hpp>

namespace daekit {

[[nodiscard]] inline bool is_deformed(const Shape& shape) { return shape.skin || !shape.weights.empty(); }

struct DeformerCounts {
  std::size_t skins = 0;
  std::size_t morphs = 0;
};

[[nodiscard]] DeformerCounts count_deformers(const Scene& scene);
[[nodiscard]] bool has_deformed_shapes(const Scene& scene);

/// The shape's mesh under its weights.
[[nodiscard]] Mesh morphed(const Shape& shape);

[[nodiscard]] std::span<const Influence> influences_of(const Skin& skin, std::size_t vertex);

/// Brings positive weights into the form that a Skin asks for, and returns the part of the list that is left.
[[nodiscard]] std::span<const Influence> tidy_influences(std::span<Influence> influences);

/// Gives the skin its next vertex, with the influences tidied. `starts` must not be empty.
void add_vertex(Skin& skin, std::span<Influence> influences);

/// For each bone of the shape, from the bind shape to the world.
[[nodiscard]] std::vector<Eigen::Affine3d> bone_matrices(const Scene& scene, const Poses& poses,
                                                         const Shape& shape);

/// Whether most of the skin's weight lies on bones that mirror it.
[[nodiscard]] bool is_mirrored(const Skin& skin, std::span<const Eigen::Affine3d> bones);

/// The targets of a mesh that is `transformed` by this map.
[[nodiscard]] std::vector<MorphTarget> transformed_targets(const Shape& shape, const Eigen::Matrix3d& linear);

}  // namespace daekit
