#include "recipe/behaviours.hpp"

#include <set>

#include "behaviour/definition.hpp"
#include "diagnostics/codes/live.hpp"
#include "recipe/running.hpp"
#include "semantics/behaviours.hpp"
#include "support/numbers.hpp"

namespace daekit::recipe {
namespace {

std::vector<const xml::Element*> behaviours_in(const Recipe& recipe) {
  std::vector<const xml::Element*> found;
  if (const xml::Element* all = recipe.element->child("behaviours")) {
    for (const xml::Element& element : all->children()) found.push_back(&element);
  }
  return found;
}

void set_first_value(xml::Element& behaviour, const Field& value) {
  for (xml::Element& state : behaviour.children("state")) {
    if (trim(state.attribute("name")) != value.key()) continue;
    const std::string_view type = trim(state.attribute("type"));
    if (type == "string") return state.set_text(value.text());
    return state.set_text(type == "boolean" ? (value.number() != 0 ? "true" : "false")
                                            : format_number(value.number()));
  }
  value.refuse("is no <state> of the behaviour");
}

/// `owner` is a recipe's entity, or one of its links.
void attach(const Field& owner, const Recipe& recipe, std::shared_ptr<const Behaviours>& behaviours) {
  const Field name = owner["behaviour"];
  if (!name && owner["state"]) owner["state"].refuse("needs a behaviour beside it");
  if (!name) return;
  std::vector<std::string_view> names;
  for (const xml::Element* element : behaviours_in(recipe)) {
    if (names.emplace_back(element->attribute("name")) != name.text()) continue;
    auto technique = std::make_shared<xml::Tree>();
    technique->file = element->tree().file;
    technique->root = &technique->create(technique->intern("technique"));
    xml::Element& copy = technique->copy(*element);
    technique->root->insert(copy);
    for (const Field& value : owner["state"].members()) set_first_value(copy, value);
    return add_technique(behaviours, std::move(technique));
  }
  name.refuse("names no <behaviour> in the recipe's <behaviours>, which has " + some_of(names));
}

}  // namespace

void check_behaviours(const Recipe& recipe, const ParsedFile& file, Reporter& reporter) {
  const std::vector<const xml::Element*> elements = behaviours_in(recipe);
  std::set<std::string_view> names{""};
  for (const xml::Element* element : elements) {
    if (!element->is("behaviour") || !names.insert(element->attribute("name")).second)
      reporter.add(codes::invalid_behaviour, *element,
                   "a <behaviour> with a name of its own is expected here");
  }
  if (!reporter.has_errors()) static_cast<void>(behaviour::read_definitions(elements, &file, reporter));
}

void attach_behaviours(const Sketch& sketch, Assembly& assembly) {
  Linkage& linkage = assembly.linkage;
  for (std::size_t index = 0; index < sketch.links.size(); ++index) {
    const SketchLink& link = sketch.links[index];
    const Group& group = sketch.groups[link.group];
    std::shared_ptr<const Behaviours>& own = linkage[assembly.links[index]].behaviours;
    if (link.role == SketchLink::Role::ground)
      attach(group.source, *group.recipe, link.group == 0 ? linkage.behaviours : own);
    if (!link.is_ram()) attach(link.source, *group.recipe, own);
  }
}

}  // namespace daekit::recipe
