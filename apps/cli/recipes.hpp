// What the program does with recipes.
#pragma once

#include <daekit/recipe/recipe.hpp>

#include "arguments.hpp"
#include "console.hpp"

namespace daekit::cli {

/// `one_more` is a further `ADAPTER=VALUE`, or empty. Throws UsageError.
[[nodiscard]] RecipeChoice choice_of(const Arguments& arguments, const std::string& one_more = {});

/// `read`, for taking recipes as `choice_of` says, and for knowing behaviours and vocabularies.
[[nodiscard]] ReadOptions taking_recipes(const Arguments& arguments, ReadOptions read,
                                         const std::string& one_more = {});

[[nodiscard]] Exit run_recipe_command(const Arguments& arguments);

}  // namespace daekit::cli
