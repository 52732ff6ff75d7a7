// Clips in the one form that all players of COLLADA agree on.
#pragma once

#include <daekit/scene/scene.hpp>

namespace daekit {

/// Makes each node's transforms one matrix, and each clip start at 0, with at most one channel on a node:
/// linear keys of that matrix. Other curves on nodes are sampled, within `NodeTolerances`. The scene must
/// move no joints.
///
/// Returns how many nodes were sampled. Returns `nullopt`, and leaves the scene unusable, if their numbers
/// overflow or need too many keys.
[[nodiscard]] std::optional<std::size_t> bake_clips(Scene& scene);

}  // namespace daekit
