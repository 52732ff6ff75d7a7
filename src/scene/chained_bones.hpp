// Skins of skins, for formats in which a vertex follows single bones.
#pragma once

#include <daekit/scene/scene.hpp>

namespace daekit {

[[nodiscard]] bool has_chained_bones(const Scene& scene);

/// Puts a new link in the place of each bone that has an inner one. It moves as they do together, in every
/// clip. The scene must move no joints.
void add_links_for_chained_bones(Scene& scene);

}  // namespace daekit
