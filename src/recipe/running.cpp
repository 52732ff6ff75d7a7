#include "recipe/running.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/scripts.hpp"
#include "diagnostics/codes/solving.hpp"
#include "diagnostics/findings.hpp"
#include "recipe/adapters.hpp"
#include "recipe/filling.hpp"
#include "script/script_file.hpp"

namespace daekit::recipe {
namespace {

[[noreturn]] void refuse_request(const RecipeFile& file, const Code& code, std::string message) {
  throw Refusal{{make_diagnostic(Severity::error, code, {file.origin().name}, std::move(message),
                                 "'daekit recipe FILE --list' shows the recipes and their inputs.")}};
}

using Values = std::map<std::string_view, AtlasValue>;

/// Each adapter that may be random draws, so that setting one leaves the others as they were.
Values values_of(const RecipeFile& file, const RecipeSummary& recipe, const RecipeChoice& choice,
                 script::Sandbox& sandbox) {
  std::map<std::string_view, std::string_view> texts;
  std::vector<std::string_view> names;
  for (const Adapter& adapter : recipe.adapters)
    texts[names.emplace_back(adapter.name)] = adapter.default_value;
  for (const auto& [name, text] : choice.with) {
    if (!texts.contains(name))
      refuse_request(file, codes::unknown_name,
                     fmt::format("the recipe {} has no input {}; it has {}", quote(recipe.name), quote(name),
                                 some_of(names)));
    texts[name] = text;
  }
  Values values;
  for (const Adapter& adapter : recipe.adapters) {
    std::string_view text = texts[adapter.name];
    if (adapter.allows_random) {
      const Adapter::Item& drawn = adapter.items[sandbox.draw(adapter.items.size())];
      if (text == random_choice) text = drawn.value;
    }
    std::string problem;
    std::optional<AtlasValue> value = parse_value(adapter, text, problem);
    if (!value)
      refuse_request(file, codes::invalid_request,
                     fmt::format("the input {} {}", quote(adapter.name), problem));
    values[adapter.name] = std::move(*value);
  }
  return values;
}

/// A line of the script, as the place of a finding.
struct ScriptLine {
  const RecipeFile& file;
  std::size_t line;
};

Location locate(const ScriptLine& place) { return place.file.locate_line(place.line); }

}  // namespace

const Recipe& choose(const RecipeFile& file, const std::string& name, std::string_view type, Run& run) {
  const std::vector<Recipe>& recipes = file.recipes();
  if (recipes.empty() || (run.context.strict && !file.faults().empty())) throw Refusal{file.faults()};
  std::vector<std::string_view> names;
  const Recipe* chosen = nullptr;
  for (const Recipe& recipe : recipes) {
    if (name.empty() && !type.empty() && recipe.summary.type != type) continue;
    names.emplace_back(recipe.summary.name);
    if (!chosen && (name.empty() || recipe.summary.name == name)) chosen = &recipe;
  }
  if (!chosen && !name.empty())
    refuse_request(file, codes::unknown_name,
                   fmt::format("there is no recipe {}; the file has {}", quote(name), some_of(names)));
  if (!chosen) chosen = &recipes.front();
  if (!chosen->faults.empty()) throw Refusal{chosen->faults};
  if (!type.empty() && chosen->summary.type != type)
    throw Refusal{{make_diagnostic(
        Severity::error, codes::invalid_linkage, file.locate(chosen->typed->entity()),
        fmt::format("the entity has the type {}, not '{}'", quote(chosen->summary.type), type),
        "'daekit recipe FILE' runs a recipe of any type.")}};
  if (name.empty() && names.size() > 1)
    run.reporter.add(codes::recipe_chosen, *chosen->element,
                     "the file has the recipes " + some_of(names) + "; the first is taken");
  return *chosen;
}

AtlasValue evaluate(const RecipeFile& file, const Recipe& recipe, const RecipeChoice& choice, Run& run) {
  const auto print = [&](script::Line line, std::string_view text) {
    run.reporter.add(codes::script_output, ScriptLine{file, line.number}, script::printed(text));
  };
  Values results;
  const xs::type* running = recipe.typed.get();
  try {
    script::Sandbox sandbox(run.budget, run.context, choice.seed, print);
    const Values values = values_of(file, recipe.summary, choice, sandbox);
    sandbox.run(recipe.script);
    for (const typed::binding_type& bind : bindings_of(*recipe.typed)) {
      running = &bind;
      std::vector<AtlasValue> arguments;
      for (const typed::argument_type& argument : bind.adapter())
        arguments.push_back(values.at(argument.name()));
      results[bind.name()] =
          bind.func() ? sandbox.call(*bind.func(), arguments) : std::move(arguments.front());
    }
  } catch (const script::Failure& failure) {
    throw Refusal{{file.describe(failure, codes::script_error, *running)}};
  }
  Reporter faults;
  const Results result_of = [&](std::string_view name) {
    return results.contains(name) ? &results[name] : nullptr;
  };
  AtlasValue attributes = fill_template(file, recipe.typed->entity(), result_of, run.entities, faults);
  if (faults.has_errors()) throw Refusal{faults.take()};
  return attributes;
}

std::string some_of(const std::vector<std::string_view>& names) {
  constexpr std::size_t most = 24;
  std::string text = names.empty() ? "none" : "";
  for (std::size_t at = 0; at < std::min(names.size(), most); ++at)
    text.append(at == 0 ? "" : at + 1 == names.size() ? " and " : ", ").append(quote(names[at]));
  return names.size() > most ? fmt::format("{} and {} more", text, names.size() - most) : text;
}

}  // namespace daekit::recipe
