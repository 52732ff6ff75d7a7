#include "repair/ids.hpp"

#include <fmt/core.h>

#include "diagnostics/codes/repair.hpp"
#include "diagnostics/codes/rules.hpp"
#include "diagnostics/codes/schema.hpp"
#include "repair/conform/changes.hpp"
#include "repair/damage.hpp"
#include "schema/spelling.hpp"
#include "support/text.hpp"
#include "xml/compare.hpp"

namespace daekit::repair {
namespace {

/// From an array or an accessor up to its mesh, skin or animation.
constexpr int local_levels = 3;

/// Whether references to this kind come from the mesh, controller or animation that holds it.
bool is_local_kind(std::string_view kind) {
  return is_one_of(kind, {"array", "source", "vertices", "sampler"});
}

bool requires_id(const Element& element) {
  return is_one_of(element.name(), {"source", "vertices", "effect", "edges", "wires", "faces", "shells",
                                    "solids", "pcurves"});
}

}  // namespace

IdPlan::IdPlan(xml::Tree& tree, const Survey& survey, Reporter& reporter) : reporter_(reporter) {
  groups_.reserve(survey.with_id.size());
  for (Element* element : survey.with_id) {
    const std::string_view id = trim(element->attribute("id"));
    std::vector<Bearer>& bearers = groups_[id];
    bearers.push_back({element, id});
    if (bearers.size() == (schema::is_name(id) ? 2 : 1)) changed_.push_back(id);
  }
  if (changed_.empty()) return;
  NamePool pool(*tree.root, "id");
  for (const std::string_view id : changed_) {
    std::vector<Bearer>& bearers = groups_[id];
    for (Bearer& bearer : std::span(bearers).subspan(schema::is_name(id) ? 1 : 0)) {
      bearer.new_id = pool.fresh(id.empty() ? bearer.element->name() : id);
    }
    if (bearers.size() > 1) index(id, bearers);
  }
}

void IdPlan::index(std::string_view id, std::vector<Bearer>& bearers) {
  for (Bearer& bearer : bearers) {
    const Bearer* twin = &bearer;  // The last that was found equal.
    const auto enter = [&](Match& match) {
      if (!match.first) match.first = &bearer;
      if (match.first == &bearer || match.first == twin || match.rival) return;
      if (xml::same_content(*match.first->element, *bearer.element)) {
        twin = match.first;
      } else {
        match.rival = &bearer;
      }
    };
    const Element& element = *bearer.element;
    const std::string_view kind = kind_of(element.name());
    bearer_of_[&element] = &bearer;
    enter(by_kind_[{id, nullptr, kind}]);
    const Element* scope = is_local_kind(kind) ? element.parent() : nullptr;
    for (int level = 0; scope && level < local_levels; ++level, scope = scope->parent())
      enter(by_kind_[{id, scope, kind}]);

    const auto enter_sids = [&](const Element& parent) {
      for (const Element& child : parent.children()) {
        if (const auto sid = child.find_attribute("sid")) enter(by_sid_[{id, nullptr, trim(*sid)}]);
      }
    };
    enter_sids(element);
    if (const Element* common = element.child("technique_common")) enter_sids(*common);
  }
}

IdPlan::Match IdPlan::find(std::string_view id, const Reference& from, std::string_view next_sid) const {
  const auto ask = [&](const std::map<Question, Match>& answers, const Element* scope, std::string_view key) {
    const auto found = answers.find({id, scope, key});
    return found == answers.end() ? Match{} : found->second;
  };
  if (!next_sid.empty()) {
    for (const Element* above = from.holder; above; above = above->parent()) {
      const auto own = bearer_of_.find(above);
      if (own != bearer_of_.end() && trim(above->attribute("id")) == id) return {own->second};
    }
    for (const std::string_view sid : {next_sid, next_sid.substr(0, next_sid.find_first_of(".("))}) {
      if (const Match match = ask(by_sid_, nullptr, sid); match.first) return match;
    }
  }
  const Element* scope = is_local_kind(from.kind) ? from.holder->parent() : nullptr;
  for (int level = 0; scope && level < local_levels; ++level, scope = scope->parent()) {
    if (const Match match = ask(by_kind_, scope, from.kind); match.first) return match;
  }
  return ask(by_kind_, nullptr, from.kind.empty() ? "node" : from.kind);
}

std::string_view IdPlan::translate(std::string_view id, const Reference& from, std::string_view next_sid) {
  const auto group = groups_.find(id);
  if (group == groups_.end()) return id;
  Bearer* meant = &group->second.front();
  if (const Match match = group->second.size() > 1 ? find(id, from, next_sid) : Match{}; match.first) {
    meant = match.first;
    if (match.rival && from.form != Form::foreign) report_doubt(id, from, match);
  }
  meant->referenced = true;
  return meant->new_id;
}

void IdPlan::report_doubt(std::string_view id, const Reference& from, const Match& match) {
  const Element& first = *match.first->element;
  const std::string doubt = fmt::format("{} names two different <{}> elements, on lines {} and {}", quote(id),
                                        first.name(), first.line, match.rival->element->line);
  reporter_.add(Severity::warning, codes::ambiguous_reference, *from.holder, doubt + "; the first is taken");
  // A wrong colour or skin is no reason to refuse a model; a wrong shape or place is.
  if (is_one_of(first.name(), {"material", "effect", "image"}) || is_array(*from.holder) ||
      from.holder->is("skeleton") || !loading_reads(*from.holder))
    return;
  record_damage(*from.holder, codes::ambiguous_reference, doubt);
}

FormerIds IdPlan::apply() {
  FormerIds former;
  for (const std::string_view id : changed_) {
    const std::vector<Bearer>& bearers = groups_[id];
    for (const Bearer& bearer : bearers) {
      Element& element = *bearer.element;
      if (bearer.new_id == id) continue;
      if (id.empty() && !bearer.referenced && !requires_id(element)) {
        reporter_.add(Severity::warning, codes::illegal_name, element, "the id is empty; it is removed");
        element.remove_attribute("id");
        continue;
      }
      const bool legal = schema::is_name(id);
      const Element& first = *bearers.front().element;
      reporter_.add(
          Severity::warning, legal ? codes::duplicate_id : codes::illegal_name, element,
          legal ? fmt::format("the id {} is taken by the <{}> on line {}; it becomes {}", quote(id),
                              first.name(), first.line, quote(bearer.new_id))
                : fmt::format("the id {} is not a legal name, as {}; it becomes {}", quote(id),
                              schema::name_flaw(id, schema::NameKind::nc_name), quote(bearer.new_id)));
      element.set_attribute("id", bearer.new_id);
      if (!id.empty() && !element.find_attribute("name") &&
          is_one_of(element.name(), {"node", "visual_scene", "geometry", "material"})) {
        former.emplace_back(&element, id);
      }
    }
  }
  return former;
}

}  // namespace daekit::repair
