// Replacing, adding and removing typed extras.
#include <map>

#include "bindings/bind.hpp"
#include "bindings/keep_unedited.hpp"
#include "bindings/provenance.hpp"
#include "document/technique_content.hpp"
#include "support/text.hpp"
#include "xml/version.hpp"

namespace daekit {
namespace {

xml::Element* first_extra_in(const TechniqueContent& content, const ExtraName& name,
                             const Bindings* bindings) {
  for (xml::Element& child : content.root().children()) {
    if (is_named(child, name, bindings)) return &child;
  }
  return nullptr;
}

/// The first technique that has such an element, or else the first of the profile; null if there is none.
Technique* technique_for(detail::Extras& extras, const ExtraName& name, const Bindings* bindings) {
  Technique* first_of_profile = nullptr;
  for (collada::extra_type& extra : extras) {
    for (Technique& technique : extra.technique()) {
      if (technique.profile() != name.profile) continue;
      if (technique.content().find(name.element) != std::string::npos &&
          first_extra_in(TechniqueContent(technique), name, bindings))
        return &technique;
      if (!first_of_profile) first_of_profile = &technique;
    }
  }
  return first_of_profile;
}

void note_for_checking(Technique& technique, const ExtraName& name, const Bindings& bindings) {
  const detail::TechniqueNotes* old = detail::Hidden::notes(technique);
  detail::TechniqueNotes notes = old ? *old : detail::TechniqueNotes();
  detail::TechniqueNotes::Written written{bindings.grammar(), name.element, name.uri};
  if (std::find(notes.written.begin(), notes.written.end(), written) != notes.written.end()) return;
  notes.written.push_back(std::move(written));
  detail::Hidden::set_notes(technique, std::move(notes));
}

/// Takes an element out with its comments and the white space before it. Other text stays.
void take_out(xml::Element& element) {
  xml::Element* previous = element.previous();
  const std::string_view before = previous ? previous->tail() : element.parent()->text();
  const std::string joined = std::string(trim(before).empty() ? "" : before).append(element.tail());
  previous ? previous->set_tail(joined) : element.parent()->set_text(joined);
  element.detach();
}

}  // namespace

void detail::write_extra(Extras& extras, const ExtraName& name, bool replace, const std::type_info& type,
                         const WriteExtra& write) {
  const Bindings* bindings = bindings_for(name, type);
  Technique fresh(name.profile);
  Technique* found = technique_for(extras, name, bindings);
  Technique& technique = found ? *found : fresh;
  const TechniqueContent content(technique);
  content.require_well_formed();
  const Serialised written =
      to_tree(*content.tree(), name.uri, name.element, BulkLists::copy,
              with_xsi_type(write, type, bindings ? bindings->element(name.uri, name.element) : nullptr));
  if (written.failure)
    throw std::invalid_argument("daekit: cannot write the extra: " + written.failure->message);

  xml::Element* replaced = replace ? first_extra_in(content, name, bindings) : nullptr;
  const std::string before = replaced ? xml::serialise_content(content.root(), collada_1_5_namespace) : "";
  content.root().insert(*written.root, replaced);
  keep_unedited(*written.root, replaced);
  if (replaced) {
    replaced->detach();
    if (xml::serialise_content(content.root(), collada_1_5_namespace) == before) return;
  }
  content.store_in(technique);
  if (bindings) note_for_checking(technique, name, *bindings);
  if (found) return;
  extras.push_back(collada::extra_type());
  extras.back().technique().push_back(fresh);
}

std::size_t detail::remove_extras(Extras& extras, const ExtraName& name) {
  std::map<const Technique*, TechniqueContent> contents;
  for (const collada::extra_type& extra : extras) {
    for (const Technique& technique : extra.technique()) {
      if (technique.profile() == name.profile)
        contents.try_emplace(&technique, technique).first->second.require_well_formed();
    }
  }
  const Bindings* bindings = name.bindings ? &name.bindings->state() : nullptr;
  std::size_t removed = 0;
  const auto is_emptied = [&](Technique& technique) {
    const auto content = contents.find(&technique);
    if (content == contents.end()) return false;
    const std::size_t removed_before = removed;
    xml::Element& root = content->second.root();
    for (xml::Element& child : root.children()) {
      if (!is_named(child, name, bindings)) continue;
      take_out(child);
      ++removed;
    }
    if (removed == removed_before) return false;
    content->second.store_in(technique);
    return !root.first_child() && trim(root.text()).empty();
  };
  for (auto extra = extras.begin(); extra != extras.end();) {
    auto& techniques = extra->technique();
    const bool had_techniques = !techniques.empty();
    for (auto technique = techniques.begin(); technique != techniques.end();)
      technique = is_emptied(*technique) ? techniques.erase(technique) : technique + 1;
    extra = had_techniques && techniques.empty() ? extras.erase(extra) : extra + 1;
  }
  return removed;
}

}  // namespace daekit
