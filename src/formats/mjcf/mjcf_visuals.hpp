#pragma once

#include "formats/mjcf/mjcf_meshes.hpp"

namespace daekit {

/// Gives each body its visual geoms, with their materials and textures.
void add_mjcf_visuals(MjcfModel& model, MjcfMeshes& meshes);

}  // namespace daekit
