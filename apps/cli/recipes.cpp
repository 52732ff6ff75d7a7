#include "recipes.hpp"

#include <daekit/live/languages.hpp>
#include <daekit/recipe/recipe.hpp>
#include <iostream>

#include "report.hpp"
#include "values.hpp"

namespace daekit::cli {
namespace {

template <class T, class Text, class Json>
Exit print(const Arguments& arguments, const Result<T>& result, Text as_text, Json as_json) {
  if (arguments.format == Format::json) {
    std::cout << as_json(result);
  } else {
    print_diagnostics(arguments, result.diagnostics());
    if (result) std::cout << as_text(*result);
  }
  return exit_for(result.diagnostics());
}

}  // namespace

void allow_scripts(Arguments& arguments) {
  arguments.read = with_scripts(std::move(arguments.read));
  for (const std::string& input : arguments.with)
    arguments.load.recipe.with.push_back(parse_recipe_input(input));
}

Exit run_recipe_command(const Arguments& arguments) {
  const Input input = input_for(arguments.paths.front());
  if (arguments.list)
    return print(arguments, list_recipes(input, arguments.read), render_recipes, render_recipes_json);
  return print(arguments, run_recipe(input, arguments.load.recipe, arguments.read), render_atlas_xml,
               render_entity_json);
}

}  // namespace daekit::cli
