#include "mapping/import/scene/extras.hpp"

#include <fmt/format.h>

#include "mapping/import/widget_properties.hpp"
#include "support/text.hpp"

namespace daekit::scene {
namespace {

std::optional<Role> role_of(const MsimExtra& extra) {
  const bool on_scene = extra.owner->is("visual_scene");
  if (!on_scene && !extra.owner->is("node")) return std::nullopt;
  if (extra.element->is("msim_link")) return Role::link;
  if (extra.element->is("msim_closure")) return Role::closure;
  if (extra.element->is("msim_user_subframe")) return Role::subframe;
  if (extra.element->is("msim_skip")) return Role::skip;
  if (extra.element->is("msim_world") && on_scene) return Role::world;
  return std::nullopt;
}

bool is_data_of_its_owner(const MsimExtra& extra) {
  if (extra.element->is("msim_linkage")) return extra.owner->is("visual_scene");
  if (extra.element->is("msim_axis")) return extra.owner->is("joint");
  return extra.element->is("msim_widget") &&
         (extra.owner->is("instance_geometry") || extra.owner->is("instance_controller"));
}

}  // namespace

RoleExtra find_role(LoadContext& context, const xs::type& owner) {
  RoleExtra found;
  for (const MsimExtra* extra : context.lookup.msim_extras(owner)) {
    const std::optional<Role> role = role_of(*extra);
    if (role && !found.extra) {
      found = {*role, extra};
    } else if (role) {
      context.warn(codes::msim_misplaced, *extra->element,
                   fmt::format("this <{}> already has an <{}>, so this <{}> is ignored", extra->owner->name(),
                               found.extra->element->name(), extra->element->name()));
    } else if (!is_data_of_its_owner(*extra)) {
      context.warn(codes::msim_misplaced, *extra->element,
                   fmt::format("<{}> has no meaning on <{}>; it is ignored", extra->element->name(),
                               extra->owner->name()));
    }
  }
  return found;
}

const MsimExtra* find_extra_named(const Lookup& lookup, const xs::type& owner, std::string_view name) {
  for (const MsimExtra* extra : lookup.msim_extras(owner)) {
    if (extra->element->is(name)) return extra;
  }
  return nullptr;
}

std::string name_for(const xs::type& element, std::string_view given, Role role) {
  const auto otherwise = [&](const auto& attribute) {
    if (given.empty()) given = text_of(attribute);
  };
  if (const auto* node = dynamic_cast<const collada::node_type*>(&element)) {
    otherwise(node->name());
    otherwise(node->id());
    otherwise(node->sid());
  } else if (const auto* visual_scene = dynamic_cast<const collada::visual_scene_type*>(&element)) {
    otherwise(visual_scene->name());
    otherwise(visual_scene->id());
  }
  if (!given.empty()) return sanitise_name(given);
  if (role == Role::closure) return "closure";
  return role == Role::subframe ? "subframe" : "link";
}

const xml::Element& place_in(const xml::Element& element, std::string_view child) {
  const xml::Element* found = element.child(child);
  return found ? *found : element;
}

bool check_finite(LoadContext& context, std::span<const double> numbers, const xml::Element& place,
                  std::string_view what) {
  if (std::all_of(numbers.begin(), numbers.end(), [](double number) { return std::isfinite(number); })) {
    return true;
  }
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

}  // namespace daekit::scene

namespace daekit {

Properties widget_properties(LoadContext& context, const xs::type& instance) {
  const MsimExtra* extra = scene::find_extra_named(context.lookup, instance, "msim_widget");
  const auto widget = extra ? scene::read_extra<msim::widget_type>(context, *extra) : nullptr;
  return widget ? scene::read_properties(context, widget->property(), *extra->element) : Properties();
}

}  // namespace daekit
