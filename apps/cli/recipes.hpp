// What the program does with recipes.
#pragma once

#include "arguments.hpp"
#include "console.hpp"

namespace daekit::cli {

/// Lets `read` take recipes, behaviours and vocabularies, and gives `load` the inputs of `--with`. Throws
/// UsageError.
void allow_scripts(Arguments& arguments);

[[nodiscard]] Exit run_recipe_command(const Arguments& arguments);

}  // namespace daekit::cli
