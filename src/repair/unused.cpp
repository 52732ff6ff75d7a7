#include "repair/unused.hpp"

#include <fmt/core.h>

#include "diagnostics/codes/schema.hpp"
#include "repair/aside.hpp"
#include "repair/conform/conform.hpp"
#include "repair/editing.hpp"
#include "semantics/references.hpp"

namespace daekit {
namespace {

using Items = std::unordered_set<const xml::Element*>;
using LineAndColumn = std::pair<std::size_t, std::size_t>;

/// The child of a library that holds the element, or else the child of the root, such as `<scene>`.
const xml::Element* item_of(const xml::Element& element) {
  const xml::Element* at = &element;
  while (at->parent() && at->parent()->parent() && !at->parent()->name().starts_with("library_"))
    at = at->parent();
  return at;
}

/// The items to which references lead from `<scene>`, or from the visual scenes if that names none.
Items used_items(xml::Element& root) {
  const IdTable<xml::Element> ids(root);
  std::unordered_multimap<const xml::Element*, const xml::Element*> uses;
  for (const std::vector<Reference>& references : {find_references(root), find_foreign_references(root)}) {
    for (const Reference& reference : references) {
      if (reference.form == Form::symbol) continue;
      for (std::string_view word : split_words(reference.value())) {
        if (word.starts_with('#')) word.remove_prefix(1);
        const xml::Element* target = ids.find_fragment(word.substr(0, word.find('/')));
        if (target) uses.emplace(item_of(*reference.holder), item_of(*target));
      }
    }
  }
  const xml::Element* scene = root.child("scene");
  const bool has_choice = scene && scene->child("instance_visual_scene");
  std::vector<xml::Element*> starts = collect(root, [&](const xml::Element& element) {
    return &element == scene || (!has_choice && element.is("visual_scene"));
  });
  Items used(starts.begin(), starts.end());
  for (std::vector<const xml::Element*> waiting(starts.begin(), starts.end()); !waiting.empty();) {
    const auto [first, last] = uses.equal_range(waiting.back());
    waiting.pop_back();
    for (auto use = first; use != last; ++use) {
      if (used.insert(use->second).second) waiting.push_back(use->second);
    }
  }
  return used;
}

/// An attachment without transforms and a body without a shape break the schema, but lack nothing.
bool lacks_data(const xml::Damage& damage) {
  const bool is_formality =
      damage.holder->name().starts_with("attachment_") || has_parent(*damage.holder, "rigid_body");
  return damage.is_hidden && !(is_formality && damage.finding.code == codes::missing_element.name);
}

bool is_empty_geometry(const xml::Element& item) {
  bool has_values = false;
  xml::for_each_element(
      item, [&](const xml::Element& inner) { has_values = has_values || is_array(inner) || inner.is("p"); });
  return item.is("geometry") && !has_values;
}

}  // namespace

Diagnostics set_aside_unused_damage(xml::Tree& tree, Schema schema, xml::Original& original,
                                    Reporter& reporter) {
  if (std::none_of(tree.damage.begin(), tree.damage.end(), lacks_data)) return {};
  const Items used = used_items(*tree.root);
  const bool serves_others = !tree.root->child("library_visual_scenes") && !tree.root->child("scene");
  Diagnostics needed;
  Items seen;
  std::vector<std::pair<xml::Element*, const Diagnostic*>> doomed;
  std::map<LineAndColumn, LineAndColumn> extents;
  for (const xml::Damage& damage : tree.damage) {
    const xml::Element* item = item_of(*damage.holder);
    const xml::Original::Part* part = original.part_of(*item);
    const bool in_library = item->parent() && item->parent()->name().starts_with("library_");
    if (!lacks_data(damage) || !part || !in_library || used.contains(item) || !seen.insert(item).second)
      continue;
    if (serves_others && !is_empty_geometry(*part->element)) {
      needed.push_back(damage.finding);
      continue;
    }
    doomed.emplace_back(const_cast<xml::Element*>(item), &damage.finding);
    const xml::Element& last = *original.parts()[part->end - 1].element;
    extents[{item->line, item->column}] = {last.line, last.column};
  }
  if (doomed.empty()) return needed;

  Diagnostics earlier = reporter.take();
  std::erase_if(earlier, [&](const Diagnostic& found) {
    const LineAndColumn place(found.location.line, found.location.column);
    const auto after = extents.upper_bound(place);
    return after != extents.begin() && place <= std::prev(after)->second;
  });
  reporter.append(std::move(earlier));
  for (const auto& [item, finding] : doomed) {
    reporter.add(
        Severity::warning, *find_code(finding->code), finding->location,
        fmt::format(
            "{}; the scene does not use the <{}>, so that is moved to an <extra> at the end of the document",
            finding->message, item->name()));
    xml::Element& written = original.restore(*original.part_of(*item), tree);
    item->parent()->insert(written, item);
    item->detach();
    set_aside(written, *tree.root);
  }
  conform(tree, schema, reporter);
  return needed;
}

}  // namespace daekit
