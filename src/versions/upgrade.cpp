#include "versions/upgrade.hpp"

#include <fmt/core.h>

#include "diagnostics/codes/schema.hpp"
#include "repair/conform/conform.hpp"
#include "repair/steps.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "versions/originals.hpp"
#include "versions/rules.hpp"

namespace daekit::versions {
namespace {

void drop_precision_hints(Element& array, Upgrade& upgrade) {
  for (const auto& [name, least, most] : {std::tuple{"digits", 1, 17}, std::tuple{"magnitude", -324, 308}}) {
    const auto value = parse_number<std::int64_t>(array.attribute(name));
    if (!value || (*value >= least && *value <= most)) continue;
    upgrade.report(array, fmt::format("{}=\"{}\"", name, *value), Severity::note);
    if (upgrade.originals)
      upgrade.originals->keep_attribute(array, {array.tree().intern(name), array.attribute(name)});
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
    if (is_one_of(element->name(), {"image", "effect", "instance_effect"})) upgrade.keep_original(*element);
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
      upgrade_attachment(*element, upgrade);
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
  if (element.is("image")) return parent.is("effect") || parent.is("technique") || is_profile(parent);
  if (element.is("surface")) return parent.is("newparam") || parent.is("setparam");
  if (element.is("source")) return is_sampler(parent);
  return element.name().starts_with("tapered_") || (element.is("newparam") && parent.is("technique")) ||
         (element.is("shader") && parent.is("pass")) ||
         (element.is("instance_effect") && parent.is("render"));
}

}  // namespace

void upgrade(xml::Tree& tree, Reporter& reporter, Originals* originals, const Context* context) {
  Element& root = *tree.root;
  upgrade_names(tree);
  repair::move_namespace(root, collada_1_4_namespace, collada_1_5_namespace);
  root.set_attribute("version", "1.5.0");
  for (const xml::Attribute& attribute : root.attributes()) {
    if (attribute.name->uri != xsi_namespace || attribute.name->local != "schemaLocation") continue;
    if (originals) originals->keep_attribute(root, attribute);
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

  Upgrade state(tree, reporter, originals);
  xml::for_each_element(root, [&](Element& element) {
    if (element.is("float_array")) drop_precision_hints(element, state);
    if (element.is("accessor") && !element.find_attribute("source")) state.keep_original(element);
  });
  upgrade_content(state);
  conform(tree, Schema::collada_1_5, reporter, {.context = context});
  if (originals) originals->finish(root);
}

void upgrade_leftovers(xml::Tree& tree, Reporter& reporter) {
  const std::vector<Element*> leftovers = collect(*tree.root, is_leftover);
  if (leftovers.empty()) return;
  for (const Element* element : leftovers) {
    reporter.add(Severity::warning, codes::unknown_element, *element,
                 fmt::format("<{}> in <{}> is written as in COLLADA 1.4; it is upgraded", element->name(),
                             element->parent()->name()));
  }
  Upgrade state(tree, reporter, nullptr);
  upgrade_content(state);
}

}  // namespace daekit::versions
