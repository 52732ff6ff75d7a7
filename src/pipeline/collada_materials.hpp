#pragma once

#include <daekit/scene/scene.hpp>

#include "formats/common/output.hpp"

namespace daekit {

/// Bakes into new images what profile_COMMON cannot say of a texture: a tint, a strength, an alpha cutoff,
/// occlusion in the red alone, and for 1.4.1 an opacity mode of 1.5. A note counts the metalness. Nothing if
/// no material changes.
[[nodiscard]] std::optional<Scene> with_collada_materials(const Scene& scene, bool is_1_4, Output& output);

}  // namespace daekit
