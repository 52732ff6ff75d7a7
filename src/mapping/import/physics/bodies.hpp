#pragma once

#include <daekit/linkage/poses.hpp>

#include "mapping/import/geometry/widgets.hpp"
#include "mapping/import/physics/scene.hpp"

namespace daekit {

/// Gives the linkage the scene's gravity, and each link the masses and shapes of the bodies on its nodes.
/// What it has from MSim extras stays. `poses` are those at which the places were noted.
void add_bodies(LoadContext& context, WidgetLoader& widgets, const PhysicsScene& scene,
                std::span<const NodePlace> places, const Poses& poses, Linkage& linkage);

/// Expands the physics scenes onto the context's places, if there are any, and calls `add_bodies`.
void read_physics(LoadContext& context, WidgetLoader& widgets, const Poses& poses, Linkage& linkage,
                  bool is_whole_scene);

}  // namespace daekit
