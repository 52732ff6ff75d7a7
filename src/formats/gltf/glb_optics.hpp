#pragma once

#include "formats/common/subject.hpp"
#include "formats/gltf/glb_file.hpp"

namespace daekit {

void add_cameras(GlbFile& file, const Subject& subject, const LinkNodes& nodes);
/// As `KHR_lights_punctual`.
void add_lights(GlbFile& file, const Subject& subject, const LinkNodes& nodes);

}  // namespace daekit
