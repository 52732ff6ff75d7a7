#include "mapping/import/nodes/roles.hpp"

#include <fmt/format.h>

namespace daekit::nodes {
namespace {

std::optional<Role> role_of(const MsimExtra& extra) {
  const bool on_scene = extra.owner->is("visual_scene");
  if (!on_scene && !extra.owner->is("node")) return std::nullopt;
  if (extra.element->is("msim_link")) return Role::link;
  if (extra.element->is("msim_closure")) return Role::closure;
  if (extra.element->is("msim_user_subframe")) return Role::subframe;
  if (extra.element->is("msim_skip")) return Role::skip;
  if (extra.element->is("msim_widget_frame") && !on_scene) return Role::widget_frame;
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

std::string name_for(const xs::type& element, std::string_view given, Role role) {
  return name_or(element, given,
                 role == Role::closure    ? "closure"
                 : role == Role::subframe ? "subframe"
                                          : "link");
}

}  // namespace daekit::nodes
