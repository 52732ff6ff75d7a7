#pragma once

#include <daekit/scene/scene.hpp>

#include "mapping/import/common/context.hpp"
#include "mapping/import/common/places.hpp"

namespace daekit::rig {

/// Adds the cameras and the lights that the places instance.
void add_optics(LoadContext& context, const Places& places, Scene& scene);

}  // namespace daekit::rig
