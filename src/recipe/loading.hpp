// Recipes as one of the languages that `validate` and `load_file` take.
#pragma once

#include <daekit/linkage/model.hpp>

#include "recipe/recipe_file.hpp"

namespace daekit::recipe {

/// Adds the faults of a file of recipes, and runs none. Returns whether it fits the schema.
bool judge_recipes(const ParsedFile& parsed, bool schema_only, const Context& context, Diagnostics& found);

/// The linkage of the recipe that the options choose. Nothing after an error.
[[nodiscard]] std::optional<Linkage> load_recipe(const ParsedFile& parsed, const LoadOptions& options,
                                                 const Context& context, Diagnostics& found);

}  // namespace daekit::recipe
