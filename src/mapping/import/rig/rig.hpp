#pragma once

#include <daekit/scene/scene.hpp>

#include "mapping/import/common/context.hpp"
#include "mapping/import/common/places.hpp"

namespace daekit::rig {

/// Completes a scene whose linkage an importer has just built: its skins and morphs, which also put the
/// widgets into their stored pose, and if the places are for a scene its clips, cameras and lights. Unless
/// the load is strict, each fault is a warning.
void complete_scene(LoadContext& context, const Places& places, Scene& scene);

}  // namespace daekit::rig
