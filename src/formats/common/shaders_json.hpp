#pragma once

#include <daekit/linkage/mesh.hpp>

#include "diagnostics/json_writer.hpp"

namespace daekit {

/// A list of the profiles, as `tree` and the extras of a GLB give it.
void write_shaders(JsonWriter& json, const Shaders& shaders);

}  // namespace daekit
