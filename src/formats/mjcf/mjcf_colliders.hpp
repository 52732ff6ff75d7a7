// Collision shapes as MuJoCo can collide them.
#pragma once

#include "contact/colliders.hpp"
#include "formats/mjcf/mjcf_meshes.hpp"

namespace daekit {

/// Each piece of a mesh is a hull, whose mesh is convex, and no plane moves. `size` is the linkage's.
[[nodiscard]] Colliders convex_colliders(const Linkage& linkage, double size, Solids& solids, Output& output);

/// The diagonal of the box around the shapes of the links that move, if there are any.
[[nodiscard]] std::optional<double> moving_size(const Linkage& linkage, const Colliders& colliders);

/// Gives each body a geom for each of its `convex_colliders`.
void add_mjcf_colliders(MjcfModel& model, const Colliders& colliders, MjcfMeshes& meshes);

/// Adds a light, and a plane at height 0, or lower if the shapes reach lower.
void add_mjcf_floor(MjcfModel& model, const Colliders& colliders);

}  // namespace daekit
