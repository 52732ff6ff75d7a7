#pragma once

#include <daekit/scene/scene.hpp>
#include "formats/gltf/glb_file.hpp"

namespace daekit {

void add_cameras(GlbFile& file, const Scene& scene, const LinkNodes& nodes);
/// As `KHR_lights_punctual`.
void add_lights(GlbFile& file, const Scene& scene, const LinkNodes& nodes);

}  // namespace daekit
