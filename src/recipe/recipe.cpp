#include "diagnostics/codes/scripts.hpp"
#include "diagnostics/findings.hpp"
#include "recipe/linkage/building.hpp"
#include "recipe/loading.hpp"
#include "recipe/running.hpp"

namespace daekit {
namespace {

using recipe::RecipeFile;

/// The result of `work(file, run)`, or none after an error.
template <class T, class Work>
std::optional<T> work_on(const ParsedFile& parsed, const Context& context, Diagnostics& found, Work work) {
  const RecipeFile file(parsed, context);
  recipe::Run run{context};
  std::optional<T> result;
  try {
    result = work(file, run);
    run.reporter.append(as_warnings(file.faults()));
  } catch (recipe::Refusal& refusal) {
    run.reporter.append(std::move(refusal.findings));
  }
  if (run.reporter.has_errors()) result.reset();
  merge(found, run.reporter.take());
  return result;
}

template <class T, class Work>
Result<T> read_and_work(const Input& input, const ReadOptions& options, Work work) {
  return unless_cancelled(input.name, [&]() -> Result<T> {
    const Context context(options);
    Diagnostics found;
    const ParsedFile file = recipe::parse_recipes(open_text(input, context, found), context, found);
    std::optional<T> result = file ? work_on<T>(file, context, found, work) : std::nullopt;
    return {std::move(result), in_order(std::move(found), file)};
  });
}

}  // namespace

bool recipe::judge_recipes(const ParsedFile& parsed, bool schema_only, const Context& context,
                           Diagnostics& found) {
  const RecipeFile file(parsed, context, schema_only);
  Diagnostics faults = file.faults();
  for (const Recipe& one : file.recipes()) faults.insert(faults.end(), one.faults.begin(), one.faults.end());
  merge(found, std::move(faults));
  return file.fits_schema();
}

std::optional<Linkage> recipe::load_recipe(const ParsedFile& parsed, const LoadOptions& options,
                                           const Context& context, Diagnostics& found) {
  return work_on<Linkage>(parsed, context, found, [&](const RecipeFile& file, Run& run) {
    return build_linkage(file, options, run);
  });
}

Result<Entity> run_recipe(const Input& input, const RecipeChoice& choice, const ReadOptions& options) {
  return read_and_work<Entity>(input, options, [&](const RecipeFile& file, recipe::Run& run) {
    const recipe::Recipe& chosen = recipe::choose(file, choice.name, {}, run);
    return Entity{chosen.summary.type,
                  std::get<AtlasValue::Map>(recipe::evaluate(file, chosen, choice, run).content)};
  });
}

Result<std::vector<RecipeSummary>> list_recipes(const Input& input, const ReadOptions& options) {
  return read_and_work<std::vector<RecipeSummary>>(
      input, options, [](const RecipeFile& file, recipe::Run& run) {
        std::vector<RecipeSummary> summaries;
        Diagnostics faults;
        for (const recipe::Recipe& one : file.recipes()) {
          if (one.faults.empty()) summaries.push_back(one.summary);
          faults.insert(faults.end(), one.faults.begin(), one.faults.end());
        }
        if (summaries.empty()) throw recipe::Refusal{file.recipes().empty() ? file.faults() : faults};
        run.reporter.append(as_warnings(std::move(faults)));
        return summaries;
      });
}

}  // namespace daekit
