// What the tree's JSON says of a scene beyond its linkage.
#pragma once

#include "diagnostics/json_writer.hpp"
#include "formats/common/subject.hpp"

namespace daekit {

/// The members `clips`, `cameras` and `lights`.
void write_scene_members(JsonWriter& json, const Subject& subject);

/// The members `bones` and `morph_targets` of a widget, if it has them.
void write_shape_members(JsonWriter& json, const Linkage& linkage, const Shape& shape);

}  // namespace daekit
