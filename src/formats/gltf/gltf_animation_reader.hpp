#pragma once

#include "formats/gltf/gltf_source.hpp"

namespace daekit::gltf {

/// A node's translation, rotation and scale, as the three steps that channels set. The rotation is a matrix,
/// as those blend along the shortest arc.
[[nodiscard]] std::vector<TransformStep> steps_for(const Eigen::Vector3d& translation,
                                                   const Eigen::Quaterniond& rotation,
                                                   const Eigen::Vector3d& scale);

/// A clip for each animation that moves something in the scene. `links` are by the index of the glTF node,
/// and null for one that is not loaded. A node that is moved must have the steps of `steps_for`.
[[nodiscard]] std::vector<Clip> read_animations(Source& source, const Scene& scene,
                                                std::span<const LinkId> links);

}  // namespace daekit::gltf
