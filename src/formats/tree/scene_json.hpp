// What the tree's JSON says of a scene beyond its linkage.
#pragma once

#include <daekit/scene/scene.hpp>
#include "diagnostics/json_writer.hpp"

namespace daekit {

/// The members `clips`, `cameras` and `lights`.
void write_scene_members(JsonWriter& json, const Scene& scene);

/// The members `bones` and `morph_targets` of a widget, if it has them.
void write_shape_members(JsonWriter& json, const Linkage& linkage, const Shape& shape);

}  // namespace daekit
