#include "bindings/provenance.hpp"

#include <daekit/bindings/profile.hpp>

#include "support/text.hpp"
#include "xml/prefixes.hpp"
#include "xml/version.hpp"

namespace daekit {

std::vector<SourcePosition> positions_below(const xml::Element& holder) {
  std::vector<SourcePosition> positions;
  xml::walk(holder, [&](const xml::Element& element) {
    if (&element != &holder) positions.push_back({element.line, element.column});
    return true;
  });
  return positions;
}

bool says_nil(const xml::Element& element) {
  const xml::Attribute* nil = xml::find_attribute(element, "nil", xsi_namespace);
  return nil && is_one_of(trim(nil->value), {"true", "1"});
}

bool is_nil(const xs::type& element) {
  const detail::Provenance* known = detail::Hidden::provenance(element);
  return known && known->nil.value_or(known->source && says_nil(*known->source));
}

void set_nil(xs::type& element, bool nil) {
  detail::Provenance provenance = detail::Hidden::provenance_or_none(element);
  provenance.nil = nil;
  detail::Hidden::set_provenance(element, std::move(provenance));
}

std::string element_name(const xs::type& element) {
  const detail::Provenance* known = detail::Hidden::provenance(element);
  if (!known) return {};
  return known->name.empty() && known->source ? std::string(known->source->name()) : known->name;
}

void set_element_name(xs::type& element, std::string name) {
  detail::Provenance provenance = detail::Hidden::provenance_or_none(element);
  provenance.name = std::move(name);
  detail::Hidden::set_provenance(element, std::move(provenance));
}

}  // namespace daekit
