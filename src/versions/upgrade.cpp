#include "versions/upgrade.hpp"

#include <fmt/core.h>

#include "diagnostics/codes/repair.hpp"
#include "diagnostics/codes/schema.hpp"
#include "repair/aside.hpp"
#include "repair/steps.hpp"
#include "support/text.hpp"
#include "versions/upgrade_parts.hpp"
#include "xml/numbers.hpp"

namespace daekit::versions {
namespace {

/// A capsule had the two radii of its cross-section, and now has three: x, y along its axis, and z.
void upgrade_capsule(Element& capsule) {
  Element* radius = capsule.child("radius");
  if (!radius) return;
  const xml::NumberView<double> view(*radius);
  if (const std::span<const double> r = view.values(); r.size() == 2) {
    radius->set_text(format_number(r[0]) + ' ' + format_number(std::max(r[0], r[1])) + ' ' +
                     format_number(r[1]));
  }
}

/// A tapered shape becomes the straight one that encloses it.
void upgrade_tapered_shape(Element& tapered, Upgrade& upgrade) {
  const Element* bottom = tapered.child("radius1");
  const Element* top = tapered.child("radius2");
  if (!bottom || !top) return;
  const xml::NumberView<double> first(*bottom);
  const xml::NumberView<double> second(*top);
  const std::span<const double> a = first.values();
  const std::span<const double> b = second.values();
  if (a.size() != 2 || b.size() != 2) return;
  const std::string_view kind = tapered.is("tapered_capsule") ? "capsule" : "cylinder";
  Element& straight = tapered.parent()->add_child(kind, &tapered);
  straight.add_child("height").set_text(repair::child_text(tapered, "height"));
  straight.add_child("radius").set_text(format_number(std::max(a[0], b[0])) + ' ' +
                                        format_number(std::max(a[1], b[1])));
  for (Element& extra : tapered.children("extra")) straight.insert(extra);
  if (kind == "capsule") upgrade_capsule(straight);
  if (a[0] == b[0] && a[1] == b[1]) {
    repair::remove(tapered);
  } else {
    upgrade.retire(tapered, fmt::format("<{}>, so the {} that encloses it stands in", tapered.name(), kind));
  }
}

/// A render pass named an effect, and now names a material.
void upgrade_render_effect(Element& instance, Upgrade& upgrade) {
  Element& material = upgrade.add_to_library("material", "render-material");
  instance.parent()
      ->add_child("instance_material", &instance)
      .set_attribute("url", "#" + std::string(material.attribute("id")));
  material.insert(instance);
}

void move_extras_last(Element& element) {
  std::vector<Element*> extras;
  for (Element& extra : element.children("extra")) extras.push_back(&extra);
  for (Element* extra : extras) element.insert(*extra);
}

void drop_precision_hints(Element& array, Upgrade& upgrade) {
  for (const auto& [name, least, most] : {std::tuple{"digits", 1, 17}, std::tuple{"magnitude", -324, 308}}) {
    const auto value = parse_number<std::int64_t>(array.attribute(name));
    if (!value || (*value >= least && *value <= most)) continue;
    upgrade.report(array, fmt::format("{}=\"{}\"", name, *value), Severity::note);
    array.remove_attribute(name);
  }
}

void upgrade_content(Upgrade& upgrade) {
  std::vector<Element*> effects;
  std::vector<Element*> instances;
  const auto changes = [](const Element& element) {
    return element.parent() &&
           is_one_of(element.name(), {"image", "effect", "instance_effect", "capsule", "tapered_capsule",
                                      "tapered_cylinder", "attachment", "ref_attachment"});
  };
  for (Element* element : collect(upgrade.root(), changes)) {
    if (element->is("image")) {
      upgrade_image(*element, upgrade);
    } else if (element->is("effect")) {
      if (has_parent(*element, "library_effects") && element->parent()->parent() == &upgrade.root())
        effects.push_back(element);
    } else if (element->is("instance_effect")) {
      if (has_parent(*element, "render")) upgrade_render_effect(*element, upgrade);
      instances.push_back(element);
    } else if (element->is("capsule")) {
      upgrade_capsule(*element);
    } else if (element->name().starts_with("tapered_")) {
      upgrade_tapered_shape(*element, upgrade);
    } else {
      move_extras_last(*element);
    }
  }
  upgrade_surfaces(effects, instances, upgrade);
  for (Element* effect : effects) upgrade_passes(*effect, upgrade);
  hoist_parameters(effects, upgrade);
  for (Element* effect : effects) upgrade_values(*effect, upgrade);
  for (Element* instance : instances) upgrade_values(*instance, upgrade);
}

bool is_leftover(const Element& element) {
  if (!element.parent()) return false;
  const Element& parent = *element.parent();
  if (parent.is("image")) return element.is("data") || (element.is("init_from") && !element.first_child());
  if (element.is("image"))
    return parent.is("effect") || parent.is("technique") || parent.name().starts_with("profile_");
  if (element.is("surface")) return parent.is("newparam") || parent.is("setparam");
  if (element.is("source")) return is_sampler(parent);
  return element.name().starts_with("tapered_") || (element.is("newparam") && parent.is("technique")) ||
         (element.is("shader") && parent.is("pass")) ||
         (element.is("instance_effect") && parent.is("render"));
}

}  // namespace

const IdTable<Element>& Upgrade::ids() { return ids_ ? *ids_ : ids_.emplace(root_); }

Element* Upgrade::find(std::string_view id, std::string_view name) {
  Element* found = ids().find(id);
  return found && found->is(name) ? found : nullptr;
}

void Upgrade::shelve(Element& element) {
  auto& [library, extra] = libraries_[element.name()];
  if (!library) {
    const std::string name = fmt::format("library_{}s", element.name());
    Element* asset = root_.child("asset");
    library = root_.child(name);
    if (!library) library = &root_.add_child(name, asset ? asset->next() : root_.first_child());
    extra = library->child("extra");
  }
  library->insert(element, extra);
}

Element& Upgrade::add_to_library(std::string_view name, std::string_view wanted_id) {
  if (!id_pool_) id_pool_.emplace(root_, "id");
  Element& element = root_.add_child(name);
  shelve(element);
  element.set_attribute("id", id_pool_->fresh(wanted_id));
  return element;
}

bool Upgrade::may_repeat(const Element& original) {
  if (room_for_copies_ < 0) return false;
  xml::walk(original, [&](const Element& part) {
    std::size_t size = sizeof(Element) + part.text().size();
    for (const xml::Attribute& attribute : part.attributes())
      size += sizeof(attribute) + attribute.value.size();
    room_for_copies_ -= static_cast<std::int64_t>(size);
    return true;
  });
  if (room_for_copies_ < 0)
    report(original, "what is shared here without repeating it too often; later uses go without");
  return room_for_copies_ >= 0;
}

void Upgrade::report(const Element& place, const std::string& what, Severity severity) {
  reporter_.add(severity, severity == Severity::note ? codes::hint_not_upgraded : codes::not_upgraded, place,
                "COLLADA 1.5 cannot hold " + what);
}

void Upgrade::retire(Element& element, const std::string& what, Severity severity) {
  report(element, what + "; the original is kept in an <extra>", severity);
  Element* keeper = element.parent();
  while (keeper->parent() && !is_one_of(keeper->name(), {"effect", "instance_effect", "shape", "pass"}))
    keeper = keeper->parent();
  set_aside(element, *keeper);
}

void upgrade(xml::Tree& tree, Reporter& reporter) {
  Element& root = *tree.root;
  repair::move_namespace(root, collada_1_4_namespace, collada_1_5_namespace);
  root.set_attribute("version", "1.5.0");
  for (const xml::Attribute& attribute : root.attributes()) {
    if (attribute.name->uri != xsi_namespace || attribute.name->local != "schemaLocation") continue;
    // Pairs of a namespace and where its schema is; that of 1.4 no longer applies.
    const std::vector<std::string_view> words = split_words(attribute.value);
    std::string others;
    for (std::size_t at = 0; at + 1 < words.size(); at += 2) {
      if (words[at] != collada_1_4_namespace) others += fmt::format(" {} {}", words[at], words[at + 1]);
    }
    const xml::Name* name = attribute.name;
    root.remove_attribute(name);
    if (!others.empty()) root.set_attribute(name, trim(others));
    break;
  }

  Upgrade state(tree, reporter);
  for (Element* element : collect(root, [](const Element& e) { return e.is("float_array"); })) {
    drop_precision_hints(*element, state);
  }
  upgrade_content(state);
}

void upgrade_leftovers(xml::Tree& tree, Reporter& reporter) {
  const std::vector<Element*> leftovers = collect(*tree.root, is_leftover);
  if (leftovers.empty()) return;
  for (const Element* element : leftovers) {
    reporter.add(Severity::warning, codes::unknown_element, *element,
                 fmt::format("<{}> in <{}> is written as in COLLADA 1.4; it is upgraded", element->name(),
                             element->parent()->name()));
  }
  Upgrade state(tree, reporter);
  upgrade_content(state);
}

}  // namespace daekit::versions
