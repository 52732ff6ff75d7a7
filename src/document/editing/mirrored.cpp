#include "document/editing/mirrored.hpp"

#include <daekit/bindings/collada.hpp>
#include <unordered_set>

#include "bindings/members.hpp"
#include "xml/version.hpp"

namespace daekit::editing {
namespace {

/// False unless `object` is a list of such items.
template <class Item>
bool set_items(xs::type& object, std::string_view value) {
  auto* items = dynamic_cast<xsd::cxx::tree::sequence<Item>*>(&object);
  if (!items) return false;
  items->clear();
  for (const std::string_view word : split_words(value)) items->push_back(Item(std::string(word)));
  return true;
}

void set_value(const Reference& reference) {
  const xs::type* holder = reference.holder->bound;
  auto& object = const_cast<xs::type&>(
      reference.attribute.empty() ? *holder : *attribute_of(*holder, reference.attribute));
  const std::string_view value = reference.value();
  if (!set_items<xs::name>(object, value) && !set_items<xs::idref>(object, value) &&
      !set_items<collada::sidref_type>(object, value))
    dynamic_cast<std::string&>(object) = value;
}

}  // namespace

const xml::Element& bound_around(const xml::Element& element) {
  const xml::Element* at = &element;
  while (!at->bound) at = at->parent();
  return *at;
}

void write_back_content(const xml::Element& open) {
  object_of<OpenContent>(open)->content(
      xml::serialise_content(open, open.is("math") ? mathml_namespace : collada_1_5_namespace));
}

void write_back(std::span<const Reference> changed) {
  std::unordered_set<const xml::Element*> written;
  for (const Reference& reference : changed) {
    const xml::Element& holder = bound_around(*reference.holder);
    if (!xml::has_open_content(holder)) {
      set_value(reference);
    } else if (written.insert(&holder).second) {
      write_back_content(holder);
    }
  }
}

}  // namespace daekit::editing
