#include "semantics/conventions.hpp"

#include <cmath>
#include <utility>

#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit {

Conventions::Stated Conventions::stated_by(const xml::Element& owner) {
  Stated stated;
  const xml::Element* asset = owner.first_child();
  if (!asset || !asset->is("asset")) return stated;
  if (const xml::Element* unit = asset->child("unit")) {
    const double meter = parse_number<double>(unit->find_attribute("meter").value_or("1")).value_or(0);
    if (meter > 0 && std::isfinite(meter)) stated.meter = meter;
  }
  if (const xml::Element* axis = asset->child("up_axis"))
    stated.up_axis = trim(axis->text()).empty() ? 'Y' : trim(axis->text()).front();
  return stated;
}

const Conventions::TreeDefaults& Conventions::defaults_of(const xml::Tree& tree) {
  const auto [entry, is_new] = defaults_.try_emplace(&tree);
  TreeDefaults& defaults = entry->second;
  if (!is_new) return defaults;
  const Stated stated = stated_by(*tree.root);
  defaults.root = {stated.meter.value_or(1), stated.up_axis.value_or('Y'), &tree};
  xml::for_each_element(std::as_const(*tree.root), [&](const xml::Element& element) {
    defaults.has_nested = defaults.has_nested || (element.is("asset") && element.parent() != tree.root);
  });
  return defaults;
}

const Conventions::Stated& Conventions::stated_around(const xml::Element& element) {
  std::vector<const xml::Element*> unknown;
  const xml::Element* at = &element;
  for (; at->parent() && !stated_.contains(at); at = at->parent()) unknown.push_back(at);
  const Stated* outer = &stated_[at];
  for (; !unknown.empty(); unknown.pop_back()) {
    const Stated own = stated_by(*unknown.back());
    outer = &(stated_[unknown.back()] = {own.meter ? own.meter : outer->meter,
                                         own.up_axis ? own.up_axis : outer->up_axis});
  }
  return *outer;
}

Convention Conventions::inside(const xml::Element& element, const Convention& outer) {
  const TreeDefaults& defaults = defaults_of(element.tree());
  const Convention& inherited = outer.document == &element.tree() ? outer : defaults.root;
  if (!defaults.has_nested) return inherited;
  const Stated& stated = stated_around(element);
  return {stated.meter.value_or(inherited.meter), stated.up_axis.value_or(inherited.up_axis),
          inherited.document};
}

}  // namespace daekit
