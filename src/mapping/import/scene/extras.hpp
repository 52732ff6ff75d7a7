// Finding an element's MSim extra, and what all kinds of extra share.
#pragma once

#include <daekit/bindings/collada.hpp>
#include <daekit/bindings/msim_extra.hpp>
#include <daekit/linkage/basics.hpp>

#include "diagnostics/codes/mapping.hpp"
#include "mapping/import/context.hpp"

namespace daekit::scene {

/// What a `node` or `visual_scene` stands for.
enum class Role : std::uint8_t { link, closure, subframe, skip, world };

struct RoleExtra {
  Role role = Role::link;
  const MsimExtra* extra = nullptr;  ///< Null for a plain link.
};

/// The first extra that gives the element a role. Warns of those that have no meaning where they are.
[[nodiscard]] RoleExtra find_role(LoadContext& context, const xs::type& owner);

/// The first extra with this element name, or null.
[[nodiscard]] const MsimExtra* find_extra_named(const Lookup& lookup, const xs::type& owner,
                                                std::string_view name);

/// Null, with its faults reported, if the extra breaks the MSim schema.
template <class T>
[[nodiscard]] std::unique_ptr<T> read_extra(LoadContext& context, const MsimExtra& extra) {
  constexpr std::string_view consequence = "the extra is ignored";
  context.adopt(extra.faults, consequence);
  std::unique_ptr<T> value = unmarshal<T>(extra);
  if (!value && !has_errors(extra.faults)) {
    context.missing(codes::msim_invalid_value, *extra.element, "this MSim extra cannot be read", consequence);
  }
  return value;
}

/// An optional text attribute; empty if it is absent.
template <class Optional>
[[nodiscard]] std::string_view text_of(const Optional& attribute) {
  return attribute ? std::string_view(*attribute) : std::string_view();
}

/// The sanitised name: `given`, else the element's name, id or sid, else a word for the role.
[[nodiscard]] std::string name_for(const xs::type& element, std::string_view given, Role role);

/// The child with this name as the place of a finding, or else the element itself.
[[nodiscard]] const xml::Element& place_in(const xml::Element& element, std::string_view child);

/// False, and reported, if a number is NaN or infinite.
bool check_finite(LoadContext& context, std::span<const double> numbers, const xml::Element& place,
                  std::string_view what);

[[nodiscard]] Properties read_properties(LoadContext& context,
                                         const xsd::cxx::tree::sequence<msim::property_type>& list,
                                         const xml::Element& place);

}  // namespace daekit::scene
