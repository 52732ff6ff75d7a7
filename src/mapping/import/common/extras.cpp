#include "mapping/import/common/extras.hpp"

#include <fmt/format.h>

#include "support/finite.hpp"
#include "support/text.hpp"

namespace daekit {

const MsimExtra* find_extra_named(const Lookup& lookup, const xs::type& owner, std::string_view name) {
  for (const MsimExtra* extra : lookup.msim_extras(owner)) {
    if (extra->element->is(name)) return extra;
  }
  return nullptr;
}

std::string name_or(const xs::type& element, std::string_view given, std::string_view fallback) {
  const auto otherwise = [&](const auto& attribute) {
    if (given.empty()) given = text_or_empty(attribute);
  };
  if (const auto* node = dynamic_cast<const collada::node_type*>(&element)) {
    otherwise(node->name());
    otherwise(node->id());
    otherwise(node->sid());
  } else if (const auto* visual_scene = dynamic_cast<const collada::visual_scene_type*>(&element)) {
    otherwise(visual_scene->name());
    otherwise(visual_scene->id());
  }
  return sanitise_name(given.empty() ? fallback : given);
}

const xml::Element& place_in(const xml::Element& element, std::string_view child) {
  const xml::Element* found = element.child(child);
  return found ? *found : element;
}

bool check_finite(LoadContext& context, std::span<const double> numbers, const xml::Element& place,
                  std::string_view what) {
  if (all_finite(numbers)) return true;
  context.missing(codes::msim_invalid_value, place, fmt::format("{} is not finite", what), "it is ignored");
  return false;
}

Properties read_properties(LoadContext& context, const xsd::cxx::tree::sequence<msim::property_type>& list,
                           const xml::Element& place) {
  Properties properties;
  for (const msim::property_type& property : list) {
    if (properties.emplace(property.name(), property).second) continue;
    context.missing(codes::msim_invalid_value, place,
                    fmt::format("the property {} is given twice", quote(property.name())),
                    "the first counts");
  }
  return properties;
}

WidgetSpec widget_spec(LoadContext& context, const xs::type& instance) {
  const MsimExtra* extra = find_extra_named(context.lookup, instance, "msim_widget");
  const auto widget = extra ? read_extra<msim::widget_type>(context, *extra) : nullptr;
  if (!widget) return {};
  WidgetSpec spec{read_properties(context, widget->property(), *extra->element)};
  if (!widget->morph()) return spec;
  const auto* controller = context.lookup.follow<collada::controller_type>(*widget->morph(), instance).target;
  if (controller && controller->morph()) {
    spec.morph = controller;
  } else {
    context.missing(codes::msim_invalid_value, *extra->element,
                    "the morph " + quote(*widget->morph()) + " is no <controller> with a <morph>",
                    "it is ignored");
  }
  return spec;
}

}  // namespace daekit
