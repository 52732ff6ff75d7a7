#pragma once

#include "mapping/import/common/extras.hpp"

namespace daekit::nodes {

/// What a `node` or `visual_scene` stands for.
enum class Role : std::uint8_t { link, closure, subframe, skip, world, widget_frame };

struct RoleExtra {
  Role role = Role::link;
  const MsimExtra* extra = nullptr;  ///< Null for a plain link.
};

/// The first extra that gives the element a role. Warns of those that have no meaning where they are.
[[nodiscard]] RoleExtra find_role(LoadContext& context, const xs::type& owner);

/// The sanitised name: `given`, else the element's name, id or sid, else a word for the role.
[[nodiscard]] std::string name_for(const xs::type& element, std::string_view given, Role role);

}  // namespace daekit::nodes
