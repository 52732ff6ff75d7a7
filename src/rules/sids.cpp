#include "rules/checks.hpp"
#include "rules/references.hpp"

namespace daekit::rules {
namespace {

/// The ids and sids inside profiles' `<technique>`s, which the index does not search.
struct OpenContentNames : std::unordered_set<std::string_view> {
  explicit OpenContentNames(const Element& root) {
    xml::for_each_element(root, [&](const Element& holder) {
      if (!xml::has_open_content(holder)) return;
      xml::walk(holder, [&](const Element& element) {
        for (const auto* attribute : {"id", "sid"}) {
          if (const auto name = element.find_attribute(attribute)) insert(trim(*name));
        }
        return true;
      });
    });
  }
};

/// Whether the path's last step, with or without a member selector, names something in open content.
bool ends_in_open_content(Inspection& inspection, std::string_view sidref) {
  const Element& root = inspection.index().root();
  const auto& names = inspection.remember<OpenContentNames>(root, [&] { return OpenContentNames(root); });
  auto step = sidref.substr(sidref.rfind('/') + 1);
  step = step.substr(0, step.find('('));
  return names.contains(step) || names.contains(step.substr(0, step.rfind('.')));
}

std::string_view leading_id(std::string_view sidref) { return sidref.substr(0, sidref.find('/')); }

/// Why a path that does not resolve stops where it does.
std::string first_dead_step(Inspection& inspection, const Element& from, std::string_view sidref) {
  const auto steps = split(sidref, '/');
  const auto id = leading_id(sidref);
  const Element* at = id == "." ? &owner_of(from) : inspection.index().find_id(id, from);
  if (!at) return "no element has the id " + quote(id);
  std::size_t step = 1;
  for (; step + 1 < steps.size(); ++step) {
    const Element* next = inspection.index().find_sid(*at, steps[step]);
    if (!next) break;
    at = next;
  }
  return fmt::format("nothing in {} matches {}", label(*at), quote(step < steps.size() ? steps[step] : id));
}

}  // namespace

SidTarget resolve_sidref(Inspection& inspection, const Element& from, std::string_view sidref) {
  sidref = trim(sidref);
  if (inspection.repeated_ids.contains(leading_id(sidref))) return {};
  return inspection.index().find_sidref(sidref, sidref.starts_with('.') ? owner_of(from) : from);
}

SidTarget check_sidref(Inspection& inspection, const Element& from, std::string_view sidref, Names kinds,
                       Severity severity) {
  sidref = trim(sidref);
  const SidTarget target = resolve_sidref(inspection, from, sidref);
  if (target.element) {
    return check_kind(inspection, from, sidref, *target.element, kinds, severity) ? target : SidTarget{};
  }
  const auto id = leading_id(sidref);
  if (inspection.repeated_ids.contains(id)) return {};
  const bool starts_well = id == "." || inspection.index().find_id(id, from);
  if ((starts_well || ends_in_open_content(inspection, id)) && ends_in_open_content(inspection, sidref))
    return {};
  inspection.add(severity, codes::unresolved_sid, from,
                 fmt::format("{} refers to {}, but {}", tag(from), quote(sidref),
                             first_dead_step(inspection, from, sidref)));
  return {};
}

// The schema's note on each sid attribute: it is unique within the scope of the parent element.
void check_sid_is_unique(Inspection& inspection, const Element& element) {
  struct SidsByParent : std::map<std::pair<const Element*, std::string_view>, const Element*> {};
  const auto sid = trim(element.attribute("sid"));
  if (sid.empty() || (!element.previous() && !element.next())) return;
  const auto [first, is_new] =
      inspection.state<SidsByParent>().try_emplace({element.parent(), sid}, &element);
  if (is_new) return;
  inspection.report(codes::duplicate_sid, element, "the sid {} is already that of the {} on line {}",
                    quote(sid), tag(*first->second), first->second->line);
}

// The schema's pattern for <SIDREF> and <SIDREF_array> rejects a path of one step.
void check_sidref_list(Inspection& inspection, const Element& list) {
  for (const auto sidref : split_words(list.text())) {
    if (sidref.find('/') != std::string_view::npos) check_sidref(inspection, list, sidref);
  }
}

}  // namespace daekit::rules
