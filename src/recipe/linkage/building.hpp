#pragma once

#include <daekit/linkage/model.hpp>
#include "recipe/running.hpp"

namespace daekit::recipe {

/// Runs a recipe and those that it uses as parts, and assembles what they describe. Throws Refusal.
[[nodiscard]] Linkage build_linkage(const RecipeFile& file, const LoadOptions& options, Run& run);

}  // namespace daekit::recipe
