// Finding an element's MSim extra, and what all kinds of extra share.
#pragma once

#include <daekit/bindings/collada.hpp>
#include <daekit/bindings/msim_extra.hpp>
#include <daekit/linkage/basics.hpp>

#include "diagnostics/codes/mapping.hpp"
#include "mapping/import/common/context.hpp"

namespace daekit {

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

/// The sanitised name of a `node` or `visual_scene`: `given`, else its name, id or sid, else `fallback`.
[[nodiscard]] std::string name_or(const xs::type& element, std::string_view given, std::string_view fallback);

/// The child with this name as the place of a finding, or else the element itself.
[[nodiscard]] const xml::Element& place_in(const xml::Element& element, std::string_view child);

/// False, and reported, if a number is NaN or infinite.
bool check_finite(LoadContext& context, std::span<const double> numbers, const xml::Element& place,
                  std::string_view what);

[[nodiscard]] Properties read_properties(LoadContext& context,
                                         const xsd::cxx::tree::sequence<msim::property_type>& list,
                                         const xml::Element& place);

struct WidgetSpec {
  Properties properties;
  const collada::controller_type* morph = nullptr;
};

/// What the `msim_widget` of an `instance_geometry` or `instance_controller` says, if it has one.
[[nodiscard]] WidgetSpec widget_spec(LoadContext& context, const xs::type& instance);

}  // namespace daekit
