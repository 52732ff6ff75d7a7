// Clips that move joints.
#pragma once

#include <daekit/scene/scene.hpp>

namespace daekit {

[[nodiscard]] bool moves_joints(const Scene& scene);

/// The same motion for formats that have no joints: each moving joint becomes transforms of its link's node,
/// and the channels set those. Nothing if the joints cannot be sampled.
[[nodiscard]] std::optional<Scene> with_moving_nodes(Scene scene);

}  // namespace daekit
