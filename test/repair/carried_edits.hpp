// Every small edit of an upgraded tree must survive the downgrade, whether or not the originals can take it.
#pragma once

#include "semantics/elements.hpp"
#include "semantics/ids.hpp"
#include "test/repair/effects.hpp"
#include "versions/downgrade.hpp"
#include "versions/originals.hpp"

namespace test {

/// What a 1.5 tree means: without set-aside records and unused samplers, and with its file for each reference
/// to an image.
inline std::string meaning_of(const daekit::xml::Tree& tree) {
  daekit::xml::Tree copy;
  copy.root = &copy.copy(*tree.root);
  const daekit::IdTable<daekit::xml::Element> ids(*copy.root);
  std::set<std::string_view> used{"twin"};
  daekit::xml::for_each_element(*copy.root, [&](const auto& element) {
    for (const char* name : {"texture", "ref", "sampler"}) used.insert(element.attribute(name));
  });
  for (auto* element : daekit::collect(*copy.root, [](const auto&) { return true; })) {
    if (const auto* image = ids.follow(element->attribute("url")); image && image->is("image")) {
      const auto* init = image->child("init_from");
      element->set_attribute("url", init ? init->first_child()->text() : "made");
    }
    const bool is_unused = element->child("sampler2D") && !used.contains(element->attribute("sid"));
    if (is_unused || element->is("library_images") || element->attribute("type") == "set_aside")
      element->detach();
  }
  return compact(daekit::xml::serialise(copy));
}

/// Nothing if the tree is not valid; else its meaning once it is read again.
inline std::optional<std::string> meaning_if_valid(const daekit::xml::Tree& tree) {
  daekit::Reporter unheard;
  daekit::Parsed parsed = daekit::parse_collada(daekit::xml::serialise(tree), {}, unheard);
  if (!parsed.schema_valid()) return std::nullopt;
  daekit::repair_tree(parsed, {}, unheard);
  return meaning_of(*parsed.tree);
}

/// False if this kind of edit does not apply to the element.
inline bool make_edit(daekit::xml::Element& element, int kind) {
  const std::map<std::string_view, std::string_view> others{{"#i", "#j"},
                                                            {"#j", "#i"},
                                                            {"NEAREST", "LINEAR"},
                                                            {"LINEAR", "NEAREST"},
                                                            {"BORDER", "MIRROR"},
                                                            {"CLAMP", "BORDER"},
                                                            {"1", "5"},
                                                            {"2", "5"}};
  const bool has_url = element.find_attribute("url").has_value();
  if (kind == 0) {
    element.detach();
  } else if (kind == 1 && element.is("newparam")) {
    auto& twin = element.tree().copy(element);
    twin.set_attribute("sid", "twin");
    element.parent()->insert(twin, element.next());
  } else if (const auto other = others.find(has_url ? element.attribute("url") : element.text());
             kind == 2 && other != others.end()) {
    has_url ? element.set_attribute("url", other->second) : element.set_text(other->second);
  } else {
    return false;
  }
  return true;
}

/// With its originals, an edited tree keeps its meaning, or at least all that the rules alone keep.
inline void check_edits_survive(const std::string& text) {
  daekit::Reporter unheard;
  daekit::Parsed parsed = daekit::parse_collada(text, {}, unheard);
  daekit::versions::Originals originals;
  daekit::repair_tree(parsed, {.originals = &originals}, unheard);
  const std::size_t count = daekit::versions::in_document_order(*parsed.tree->root).size();
  for (std::size_t edit = 3; edit < 3 * count; ++edit) {
    daekit::xml::Tree edited;
    edited.root = &edited.copy(*parsed.tree->root);
    auto& element = *daekit::versions::in_document_order(*edited.root)[edit / 3];
    INFO("edit " << edit % 3 << " of " << daekit::xml::locate(element).element);
    if (!make_edit(element, static_cast<int>(edit % 3))) continue;
    const auto downgraded = [&](const daekit::versions::Originals* kept) {
      daekit::xml::Tree tree;
      tree.root = &tree.copy(*edited.root);
      daekit::versions::downgrade(tree, "1.4.1", kept, unheard);
      return meaning_if_valid(tree);
    };
    const std::optional<std::string> meant = meaning_if_valid(edited);
    if (!meant) continue;
    const std::optional<std::string> by_rules = downgraded(nullptr);
    const std::optional<std::string> got = downgraded(&originals);
    if (by_rules && got != meant) CHECK(got.value_or("invalid") == *by_rules);
  }
}

}  // namespace test
