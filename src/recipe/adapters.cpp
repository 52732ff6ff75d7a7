#include "recipe/adapters.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "diagnostics/codes/scripts.hpp"
#include "support/finite.hpp"
#include "support/numbers.hpp"

namespace daekit::recipe {
namespace {

std::size_t numbers_of(const Adapter& adapter) {
  return adapter.type == "number" ? 1 : adapter.type == "position2d" ? 2 : adapter.type == "position" ? 3 : 6;
}

/// The allowed number that is nearest to `number`.
double nearest_allowed(const Adapter& adapter, double number) {
  number = std::max(std::min(number, adapter.max.value_or(number)), adapter.min.value_or(-HUGE_VAL));
  if (!adapter.step) return number;
  const double base = adapter.min.value_or(0);
  const double stepped = base + std::round((number - base) / *adapter.step) * *adapter.step;
  if (std::abs(stepped - number) <= 1e-6 * *adapter.step) return number;
  return stepped > adapter.max.value_or(stepped) ? stepped - *adapter.step : stepped;
}

Adapter adapter_of(const typed::input_type& given) {
  const auto text = [](const auto& optional) { return optional ? std::string(*optional) : std::string(); };
  const auto number = [](const auto& optional) {
    return optional ? std::optional<double>(*optional) : std::nullopt;
  };
  Adapter adapter{
      given.name(), given.type(), text(given.title()), text(given.tooltip()), text(given.default_()),
      {},           false,        number(given.min()), number(given.max()),   number(given.step())};
  if (adapter.type == "position3d") adapter.type = "position";
  for (const typed::suggestion_type& item : given.item()) {
    const std::string label(trim(item));
    adapter.items.push_back({item.value() ? std::string(*item.value()) : label, label});
  }
  const bool is_allowed = given.allowrandom() ? is_one_of(*given.allowrandom(), "yes true")
                                              : adapter.default_value == random_choice;
  adapter.allows_random = is_allowed && !adapter.items.empty();
  const bool is_text = adapter.type == "string";
  if (given.default_() && (is_text || !trim(adapter.default_value).empty())) return adapter;
  if (!adapter.items.empty()) {
    adapter.default_value = adapter.allows_random ? random_choice : adapter.items.front().value;
  } else if (!is_text) {
    const std::vector zeros(numbers_of(adapter), nearest_allowed(adapter, 0));
    adapter.default_value = fmt::format("{}", fmt::join(zeros, ","));
  }
  return adapter;
}

std::string fault_of(const Adapter& adapter) {
  if (adapter.type == "string" && !describe_range(adapter).empty())
    return "is a string, so it has no min, max or step";
  for (const std::optional<double>& bound : {adapter.min, adapter.max, adapter.step}) {
    if (!std::isfinite(bound.value_or(0))) return "has a min, max or step that is not finite";
  }
  if (adapter.min && adapter.max && *adapter.min > *adapter.max) return "has a min above its max";
  if (adapter.step.value_or(1) <= 0) return "has a step that is not positive";
  std::string problem;
  if (adapter.type == "string") return problem;
  const bool is_drawn = adapter.allows_random && adapter.default_value == random_choice;
  if (!is_drawn && !parse_value(adapter, adapter.default_value, problem)) return problem;
  Adapter bare = adapter;
  bare.items.clear();
  for (const Adapter::Item& item : adapter.items) {
    if (!parse_value(bare, item.value, problem)) break;
  }
  return problem;
}

}  // namespace

std::vector<Adapter> read_adapters(const RecipeFile& file, const typed::recipe_type& recipe,
                                   Reporter& reporter) {
  std::vector<Adapter> adapters;
  if (!recipe.adapters()) return adapters;
  std::set<std::string_view> names;
  for (const typed::input_type& given : recipe.adapters()->adapter()) {
    const Adapter& adapter = adapters.emplace_back(adapter_of(given));
    const std::string fault = names.insert(given.name()).second ? fault_of(adapter) : "is given twice";
    if (!fault.empty())
      reporter.add(codes::invalid_recipe, TypedPlace{file, given},
                   fmt::format("the adapter {} {}", quote(adapter.name), fault));
  }
  return adapters;
}

std::optional<AtlasValue> parse_value(const Adapter& adapter, std::string_view text, std::string& problem) {
  const auto find_item = [&](std::string Adapter::Item::*part) {
    return std::find_if(adapter.items.begin(), adapter.items.end(),
                        [&](const Adapter::Item& item) { return item.*part == text; });
  };
  if (const auto labelled = find_item(&Adapter::Item::label);
      labelled != adapter.items.end() && find_item(&Adapter::Item::value) == adapter.items.end())
    text = labelled->value;
  if (adapter.type == "string") return AtlasValue{std::string(text)};

  const std::vector<double> numbers = numbers_in(text).value_or(std::vector<double>());
  const std::size_t count = numbers_of(adapter);
  const bool fits = numbers.size() == count || (count == 6 && numbers.size() == 3);
  const auto is_allowed = [&](double number) { return nearest_allowed(adapter, number) == number; };
  if (!fits || !std::all_of(numbers.begin(), numbers.end(), is_allowed)) {
    const std::string range = describe_range(adapter);
    problem = fmt::format("takes {}{}{}, not {}",
                          count == 1   ? "a number"
                          : count == 6 ? "3 or 6 numbers"
                                       : counted(count, "number"),
                          range.empty() ? "" : " ", range, quote(text));
    if (count == 1 && numbers.size() == 2 && text.find(',') != std::string_view::npos)
      problem += "; the decimal mark is a point";
    return std::nullopt;
  }
  if (count == 1) return AtlasValue{numbers.front()};
  AtlasValue::List list;
  for (const double number : numbers) list.push_back({number});
  return AtlasValue{std::move(list)};
}

std::optional<std::vector<double>> numbers_in(std::string_view text) {
  std::vector<double> numbers;
  for (const std::string_view piece : split(text, ',')) {
    if (trim(piece).empty() || !parse_numbers(piece, numbers)) return std::nullopt;
  }
  return all_finite(numbers) ? std::optional(numbers) : std::nullopt;
}

std::string describe_range(const Adapter& adapter) {
  std::vector<std::string> words;
  if (adapter.min) words.push_back(fmt::format("from {}", *adapter.min));
  if (adapter.max) words.push_back(fmt::format("{}to {}", adapter.min ? "" : "up ", *adapter.max));
  if (adapter.step) words.push_back(fmt::format("in steps of {}", *adapter.step));
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace daekit::recipe
