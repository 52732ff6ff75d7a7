#include "recipe/filling.hpp"

#include <cmath>
#include <set>

#include "diagnostics/codes/scripts.hpp"
#include "support/lasting.hpp"
#include "support/numbers.hpp"

namespace daekit::recipe {
namespace {

using Container = typed::container_type;

class Filler {
 public:
  Filler(const RecipeFile& file, const Results& results, script::Budget& budget, Reporter& reporter)
      : file_(file), results_(results), budget_(budget), reporter_(reporter) {}

  AtlasValue fill(const Container& container, bool is_map, std::size_t depth) {
    std::string text;
    for (const std::string& piece : container.text_content()) text += piece;
    if (container.content_order().size() == container.text_content().size() && trim(text).starts_with('$')) {
      AtlasValue result = substitute(trim(text), container, depth);
      const auto* list = std::get_if<AtlasValue::List>(&result.content);
      if (is_map && list && list->empty()) result.content = AtlasValue::Map();
      return result;
    }
    if (!trim(text).empty())
      refuse(container,
             "a list or a map holds values or one placeholder, and not the text " + quote(trim(text)));
    AtlasValue::List items;
    AtlasValue::Map members;
    std::set<std::string_view> names;
    const auto add = [&](const auto& element, AtlasValue value) {
      if (!is_map) return items.push_back(std::move(value));
      if (!element.name()) return refuse(element, "a value in a map needs a name");
      if (!names.insert(*element.name()).second)
        return refuse(element, "the map has the name " + quote(*element.name()) + " twice");
      members.emplace_back(*element.name(), std::move(value));
    };
    AtlasValue value = placed({}, container, depth);
    for (const auto& [id, index] : container.content_order()) {
      if (id == Container::int_id)
        add(container.int_()[index], number<std::int64_t>(container.int_()[index], depth + 1));
      if (id == Container::float_id)
        add(container.float_()[index], number<double>(container.float_()[index], depth + 1));
      if (id == Container::string_id)
        add(container.string()[index], string(container.string()[index], depth + 1));
      if (id == Container::list_id)
        add(container.list()[index], fill(container.list()[index], false, depth + 1));
      if (id == Container::map_id) add(container.map()[index], fill(container.map()[index], true, depth + 1));
    }
    value.content = is_map ? decltype(value.content)(std::move(members)) : std::move(items);
    return value;
  }

 private:
  void refuse(const xs::type& element, std::string message) {
    reporter_.add(codes::invalid_recipe, TypedPlace{file_, element}, std::move(message));
  }

  /// Counts the value and all in it, and gives those without a position that of what is around them.
  void place(AtlasValue& value, SourcePosition around, std::size_t depth) {
    const auto* text = std::get_if<std::string>(&value.content);
    budget_.count_value(depth, text ? text->size() : 0);
    if (value.line == 0) std::tie(value.line, value.column) = std::tie(around.line, around.column);
    if (auto* list = std::get_if<AtlasValue::List>(&value.content)) {
      for (AtlasValue& item : *list) place(item, {value.line, value.column}, depth + 1);
    } else if (auto* map = std::get_if<AtlasValue::Map>(&value.content)) {
      for (auto& [key, member] : *map) {
        budget_.count_text(key.size());
        place(member, {value.line, value.column}, depth + 1);
      }
    }
  }

  AtlasValue placed(AtlasValue value, const xs::type& element, std::size_t depth) {
    place(value, element.source_position(), depth);
    return value;
  }

  AtlasValue substitute(std::string_view placeholder, const xs::type& element, std::size_t depth) {
    if (const AtlasValue* result = results_(placeholder.substr(1))) return placed(*result, element, depth);
    reporter_.add(codes::unbound_placeholder, TypedPlace{file_, element},
                  "nothing is bound to " + quote(placeholder));
    return {AtlasValue::Map()};
  }

  template <class T, class Element>
  AtlasValue number(const Element& element, std::size_t depth) {
    if (trim(element).starts_with('$')) return substitute(trim(element), element, depth);
    const std::optional<T> parsed = parse_number<T>(element);
    if (!parsed || !std::isfinite(static_cast<double>(*parsed)))
      refuse(element, quote(trim(element)) + " is not a finite number");
    return placed({parsed.value_or(0)}, element, depth);
  }

  /// A text such as `$5` or `$ off` is no placeholder, unless it is bound.
  AtlasValue string(const typed::string_value_type& element, std::size_t depth) {
    const std::string_view text = trim(element);
    const bool looks_so = text.size() > 1 && !is_digit(text[1]) && split_words(text).size() == 1;
    if (text.starts_with('$') && (looks_so || results_(text.substr(1))))
      return substitute(text, element, depth);
    return placed({std::string(element)}, element, depth);
  }

  const RecipeFile& file_;
  const Results& results_;
  script::Budget& budget_;
  Reporter& reporter_;
};

}  // namespace

AtlasValue fill_template(const RecipeFile& file, const typed::entity_type& entity, const Results& results,
                         script::Budget& budget, Reporter& reporter) {
  AtlasValue filled{AtlasValue::Map(), entity.source_position().line, entity.source_position().column};
  if (!entity.atlas() || !entity.atlas()->map()) return filled;
  const Container& top = *entity.atlas()->map();
  try {
    filled = Filler(file, results, budget, reporter).fill(top, true, 0);
  } catch (const script::Failure& failure) {
    reporter.append({file.describe(failure, codes::script_limit, top)});
  }
  if (!std::holds_alternative<AtlasValue::Map>(filled.content))
    reporter.add(codes::script_error, TypedPlace{file, top},
                 "the result that stands for all attributes is not a map");
  return filled;
}

const typed::bindings_type::bind_sequence& bindings_of(const typed::recipe_type& recipe) {
  return (recipe.bindings() ? *recipe.bindings() : lasting([] { return typed::bindings_type(); })).bind();
}

}  // namespace daekit::recipe
