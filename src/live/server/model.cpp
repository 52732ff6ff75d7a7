#include "live/server/model.hpp"

#include "live/events.hpp"

namespace daekit::live {
namespace {

/// Without a name, the first linkage or else the first of all. Null if there is none.
const RecipeSummary* summary_of(const std::vector<RecipeSummary>& recipes, const std::string& name) {
  for (const RecipeSummary& recipe : recipes) {
    if (name.empty() ? recipe.type == "linkage" : recipe.name == name) return &recipe;
  }
  return name.empty() && !recipes.empty() ? recipes.data() : nullptr;
}

}  // namespace

Result<ServedModel> open_served(const std::filesystem::path& file, WorldOptions options) {
  return unless_cancelled(file.string(), [&]() -> Result<ServedModel> {
    auto files = std::make_unique<ModelFiles>(options);
    Diagnostics found;
    std::optional<Linkage> linkage = files->open(file, found);
    std::shared_ptr<RecipeForm> form;
    if (files->is_recipe()) {
      const Result<std::vector<RecipeSummary>> listed = list_recipes(file, options.read);
      const RecipeSummary* chosen = listed ? summary_of(*listed, options.load.recipe.name) : nullptr;
      if (chosen) {
        options.load.recipe.name = chosen->name;
        form = std::make_shared<RecipeForm>(RecipeForm{options.load.recipe, *listed});
      }
      if (chosen && chosen->type != "linkage") {
        const Result<Entity> entity = run_recipe(file, options.load.recipe, options.read);
        found = entity.diagnostics();
        if (entity) form->entity = *entity;
        if (entity) linkage.emplace();
      }
    }
    if (!linkage) return {std::nullopt, std::move(found)};
    return {ServedModel{std::make_unique<World::State>(std::move(files), std::move(*linkage), options), form},
            std::move(found)};
  });
}

RecipeChoice still_offered(const std::filesystem::path& file, const ReadOptions& read, RecipeChoice choice) {
  const Result<std::vector<RecipeSummary>> listed = list_recipes(file, read);
  // A faulty recipe is not listed, and its fault is to be shown.
  if (!listed || (!summary_of(*listed, choice.name) && !listed.diagnostics().empty())) return choice;
  const RecipeSummary* chosen = summary_of(*listed, choice.name);
  if (!chosen) return {.seed = choice.seed};
  std::erase_if(choice.with, [&](const auto& given) {
    return std::none_of(chosen->adapters.begin(), chosen->adapters.end(),
                        [&](const Adapter& adapter) { return adapter.name == given.first; });
  });
  return choice;
}

RecipeChoice amended(RecipeChoice choice, const lods::Json& request) {
  allow_only(request, "recipe with seed");
  const lods::Json name = request.value("recipe", lods::Json(choice.name));
  const lods::Json seed = request.value("seed", lods::Json(choice.seed));
  const lods::Json with = request.value("with", lods::Json::object());
  if (!name.is_string()) refuse("'recipe' must be a string");
  if (!seed.is_number_unsigned()) refuse("'seed' must be a whole number from 0 up");
  if (!with.is_object()) refuse("'with' must be an object, such as {\"crank\": 15}");
  if (name != choice.name) choice = {name.get<std::string>()};
  choice.seed = seed.get<std::uint64_t>();
  for (const auto& input : with.items()) {
    const lods::Json& value = input.value();
    std::erase_if(choice.with, [&](const auto& given) { return given.first == input.key(); });
    if (value.is_null()) continue;
    std::string text;
    for (const lods::Json& part : value)
      text.append(text.empty() ? "" : ", ")
          .append(part.is_string() ? part.get<std::string>() : lods::to_text(part));
    choice.with.emplace_back(input.key(), std::move(text));
  }
  return choice;
}

lods::Json to_json(const RecipeForm& form) {
  lods::Json json{{"recipe", form.choice.name},
                  {"with", lods::Json::object()},
                  {"seed", form.choice.seed},
                  {"recipes", lods::Json::parse(render_recipes_json({form.recipes, {}}))["recipes"]}};
  for (const auto& [name, value] : form.choice.with) json["with"][name] = value;
  if (form.entity) json["entity"] = render_atlas_xml(*form.entity);
  return json;
}

}  // namespace daekit::live
