// Entity recipes: templates that are filled from a few inputs and a little Lua. They need the library
// `daekit-script`.
#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/io/input.hpp>
#include <daekit/mapping/options.hpp>
#include <daekit/script/atlas.hpp>
#include <optional>
#include <span>

namespace daekit {

struct Entity {
  std::string type;
  AtlasValue::Map attributes;
};

/// Runs a recipe in the sandbox. What its script prints comes back as notes. There is no value if the file
/// cannot be read, if the recipe is missing or faulty, if an input is refused, or if the script fails; an
/// error says why.
///
///     const auto entity = run_recipe("walker.entityrecipe", {.with = {{"legs", "4"}}});
///     if (entity) std::cout << entity->type << '\n';
DAEKIT_API Result<Entity> run_recipe(const Input& input, const RecipeChoice& choice = {},
                                     const ReadOptions& options = {});

/// An input of a recipe.
struct Adapter {
  struct Item {
    std::string value;
    std::string label;
  };

  std::string name;
  std::string type;  ///< `string`, `number`, `size`, `position` or `position2d`.
  std::string title;
  std::string tooltip;
  std::string default_value;  ///< As it would be typed.
  std::vector<Item> items;
  bool allows_random = false;
  std::optional<double> min;
  std::optional<double> max;
  std::optional<double> step;
};

struct RecipeSummary {
  std::string name;
  std::string type;  ///< Of its entity.
  std::string author;
  std::string description;
  std::vector<Adapter> adapters;
};

/// The recipes of a file, with their inputs. It runs no script. A faulty recipe is left out, with warnings.
/// There is no value if the file cannot be read or has no sound recipe.
///
///     if (const auto recipes = list_recipes("walker.entityrecipe")) std::cout << recipes->front().name;
DAEKIT_API Result<std::vector<RecipeSummary>> list_recipes(const Input& input,
                                                           const ReadOptions& options = {});

/// An `<entity>` as in a recipe, with values in the place of its placeholders.
///
///     if (const auto entity = run_recipe("walker.entityrecipe")) std::cout << render_atlas_xml(*entity);
[[nodiscard]] DAEKIT_API std::string render_atlas_xml(const Entity& entity);
/// One document with `entity`, which is null after an error, and `diagnostics`.
///
///     std::cout << render_entity_json(run_recipe("walker.entityrecipe"));
[[nodiscard]] DAEKIT_API std::string render_entity_json(const Result<Entity>& entity);
/// For people to read. The layout is not stable.
///
///     if (const auto recipes = list_recipes("walker.entityrecipe")) std::cout << render_recipes(*recipes);
[[nodiscard]] DAEKIT_API std::string render_recipes(std::span<const RecipeSummary> recipes);
/// One document with `recipes` and `diagnostics`.
///
///     std::cout << render_recipes_json(list_recipes("walker.entityrecipe"));
[[nodiscard]] DAEKIT_API std::string render_recipes_json(const Result<std::vector<RecipeSummary>>& recipes);

}  // namespace daekit
