#include "recipes.hpp"

#include <daekit/live/world.hpp>
#include <iostream>

#include "report.hpp"

namespace daekit::cli {
namespace {

template <class T, class Text, class Json>
Exit print(const Arguments& arguments, const Result<T>& result, Text as_text, Json as_json) {
  if (arguments.format == Format::json) {
    as_json(std::cout, result);
  } else {
    print_diagnostics(arguments, result.diagnostics());
    if (result) as_text(std::cout, *result);
  }
  return exit_for(result.diagnostics());
}

}  // namespace

RecipeChoice choice_of(const Arguments& arguments, const std::string& one_more) {
  RecipeChoice choice{arguments.recipe, {}, arguments.seed};
  std::vector<std::string> inputs = arguments.with;
  if (!one_more.empty()) inputs.push_back(one_more);
  for (const std::string& input : inputs) {
    const std::size_t equals = input.find('=');
    if (equals == 0 || equals == std::string::npos)
      throw UsageError("--with takes ADAPTER=VALUE, not " + in_quotes(input));
    choice.with.emplace_back(input.substr(0, equals), input.substr(equals + 1));
  }
  return choice;
}

ReadOptions taking_recipes(const Arguments& arguments, ReadOptions read, const std::string& one_more) {
  return with_live_models(with_recipes(std::move(read), choice_of(arguments, one_more)));
}

Exit run_recipe_command(const Arguments& arguments) {
  const Input input = input_for(arguments.paths.front());
  if (arguments.list)
    return print(arguments, list_recipes(input, arguments.read), write_recipes, write_recipes_json);
  return print(arguments, run_recipe(input, choice_of(arguments), arguments.read), write_atlas_xml,
               write_entity_json);
}

}  // namespace daekit::cli
