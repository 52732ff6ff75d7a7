#include <fmt/core.h>

#include "diagnostics/codes/schema.hpp"
#include "repair/ids.hpp"
#include "repair/steps.hpp"
#include "schema/spelling.hpp"
#include "support/text.hpp"

namespace daekit::repair {
namespace {

using Spellings = std::unordered_map<std::string_view, std::string_view>;

void report_respelling(const Element& element, std::string_view what, std::string_view old,
                       std::string_view name, Reporter& reporter) {
  reporter.add(Severity::warning, codes::illegal_name, element,
               fmt::format("the {} {} is not a legal name, as {}; it {}", what, quote(old),
                           schema::name_flaw(old, schema::NameKind::nc_name),
                           name.empty() ? "is removed" : "becomes " + quote(name)));
}

/// Symbols match by spelling, so equal ones must stay equal, and different ones different.
void repair_symbols(xml::Tree& tree, std::span<const Reference> references, std::string_view kind,
                    Reporter& reporter) {
  std::vector<std::string_view> symbols;
  std::vector<const Reference*> illegal;
  bool empty_is_bound = false;
  for (const Reference& reference : references) {
    if (reference.form != Form::symbol || reference.kind != kind) continue;
    const std::string_view symbol = symbols.emplace_back(reference.value());
    if (!schema::is_name(symbol)) illegal.push_back(&reference);
    empty_is_bound = empty_is_bound || (symbol.empty() && !is_primitive(*reference.holder));
  }
  if (illegal.empty()) return;
  NamePool pool(tree);
  for (const std::string_view symbol : symbols) pool.take(symbol);
  Spellings spellings;
  for (const Reference* reference : illegal) {
    const std::string_view old = reference->value();
    std::string_view& name = spellings[old];
    if (old.empty() && !empty_is_bound) {
      reference->holder->remove_attribute(reference->attribute);
    } else {
      if (name.empty()) name = pool.fresh(old.empty() ? kind : old.substr(old.starts_with('#') ? 1 : 0));
      reference->set(name);
    }
    report_respelling(*reference->holder, reference->attribute, old, name, reporter);
  }
}

/// `material="#red"` beside `symbol="red"`, or the other way round.
void unite_symbols(std::span<const Reference> references, Reporter& reporter) {
  const auto has_hash = [](const Reference& one) {
    return one.form == Form::symbol && one.value().starts_with('#');
  };
  if (std::none_of(references.begin(), references.end(), has_hash)) return;
  std::unordered_set<std::string_view> plain;
  for (const Reference& reference : references) {
    if (reference.form == Form::symbol && reference.kind == "material") plain.insert(reference.value());
  }
  for (const Reference& reference : references) {
    const std::string_view old = reference.form == Form::symbol ? reference.value() : "";
    if (!old.starts_with('#') || !plain.contains(old.substr(1))) continue;
    report_respelling(*reference.holder, reference.attribute, old, old.substr(1), reporter);
    reference.set(old.substr(1));
  }
}

/// Plans new ids and sids, and rewrites references to them.
class Renamer {
 public:
  Renamer(xml::Tree& tree, const Survey& survey, Reporter& reporter)
      : reporter_(reporter), ids_(tree, survey, reporter) {
    std::optional<NamePool> pool;
    for (Element* element : survey.with_sid) {
      const std::string_view sid = trim(element->attribute("sid"));
      const auto [entry, added] = sids_.try_emplace(sid, sid);
      if (schema::is_name(sid)) continue;
      if (!pool) pool.emplace(*tree.root, "sid");
      if (added) entry->second = pool->fresh(sid.empty() ? "sid" : sid);
      illegal_sids_.push_back(element);
    }
  }

  FormerIds run(std::span<const Reference> references) {
    // Elements are compared by their content, so nothing changes until every reference is resolved.
    std::vector<std::pair<const Reference*, std::string>> rewritten;
    for (const Reference& reference : references) {
      if (!may_change(reference.form)) continue;
      if (std::string value = rewrite(reference); value != reference.value())
        rewritten.emplace_back(&reference, std::move(value));
    }
    for (const auto& [reference, value] : rewritten) reference->set(value);
    FormerIds former = ids_.apply();
    for (Element* element : illegal_sids_) {
      const std::string_view old = trim(element->attribute("sid"));
      const bool drop = old.empty() && !is_one_of(element->name(), {"technique", "newparam", "include",
                                                                    "rigid_body", "rigid_constraint"});
      report_respelling(*element, "sid", old, drop ? "" : sids_[old], reporter_);
      element->set_attribute("sid", sids_[old]);
      if (drop) element->remove_attribute("sid");
    }
    return former;
  }

 private:
  /// How many words, or steps between slashes, one illegal name is taken to span at most.
  static constexpr std::size_t longest_name = 12;

  /// A URL or a path changes only with a name in it. The other forms may also lose a `#`.
  [[nodiscard]] bool may_change(Form form) const {
    if (form == Form::url) return ids_.changes_any();
    if (form == Form::sidref || form == Form::foreign) return ids_.changes_any() || !illegal_sids_.empty();
    return form != Form::symbol;
  }

  std::string rewrite(const Reference& from) {
    const std::string_view value = from.value();
    switch (from.form) {
      case Form::url:
        return url(value, from);
      case Form::id:
      case Form::sid:
      case Form::sid_or_id:
        return std::string(name(without_hash(value, from), from));
      case Form::id_list:
      case Form::joint_list:
      case Form::sidref_list:
        return list(value, from);
      case Form::sidref:
      case Form::foreign:
        return value.starts_with('#') && ids_.exists(value.substr(1)) ? url(value, from)
                                                                      : sidref(value, from);
      case Form::symbol:
        break;
    }
    return std::string(value);
  }

  [[nodiscard]] bool known(std::string_view word, Form form) const {
    return (form != Form::sid && ids_.exists(word)) ||
           (form != Form::id && form != Form::id_list && sids_.contains(word));
  }

  std::string_view without_hash(std::string_view word, const Reference& from) {
    if (!word.starts_with('#') || known(word, from.form) || !known(word.substr(1), from.form)) return word;
    report_respelling(*from.holder, "reference", word, word.substr(1), reporter_);
    return word.substr(1);
  }

  std::string_view name(std::string_view word, const Reference& from) {
    if (const auto sid = sids_.find(word);
        sid != sids_.end() && from.form != Form::id && from.form != Form::id_list) {
      return sid->second;
    }
    return from.form == Form::sid ? word : ids_.translate(word, from);
  }

  std::string url(std::string_view value, const Reference& from) {
    const bool local = value.starts_with('#');
    const std::string id =
        id_in_fragment(value.substr(local ? 1 : 0), [&](std::string_view one) { return ids_.exists(one); });
    if (value.empty() || !ids_.exists(id)) return std::string(value);
    const std::string_view new_id = ids_.translate(id, from);
    // A missing '#' stays missing: adding it is a repair of its own.
    return new_id == id ? std::string(value) : (local ? "#" : "") + std::string(new_id);
  }

  /// An illegal name may hold spaces, so the longest run of words that is a name counts as one item.
  std::string list(std::string_view value, const Reference& from) {
    const std::vector<std::string_view> words = split_words(value);
    const bool counted =
        whole_attribute(*from.holder, "count", 0) == words.size() || from.form == Form::sidref_list;
    std::string items;
    bool changed = false;
    for (std::size_t at = 0; at < words.size();) {
      std::size_t length = counted ? 1 : std::min(longest_name, words.size() - at);
      const auto phrase = [&] {
        const std::string_view last = words[at + length - 1];
        return std::string_view(words[at].data(), last.data() + last.size());
      };
      while (length > 1 && !known(phrase(), from.form)) --length;
      const std::string item = from.form == Form::sidref_list
                                   ? sidref(phrase(), from)
                                   : std::string(name(without_hash(phrase(), from), from));
      changed = changed || item != phrase();
      items.append(items.empty() ? "" : " ").append(item);
      at += length;
    }
    return changed ? items : std::string(value);
  }

  /// A sid, with any selector after it.
  [[nodiscard]] std::string step(std::string_view text) const {
    const std::size_t close = text.rfind('(');
    for (const std::size_t end : {text.size(), text.rfind('.'), close, text.rfind('(', close - 1)}) {
      const auto sid = end == 0 ? sids_.end() : sids_.find(text.substr(0, end));
      if (sid != sids_.end()) return std::string(sid->second).append(text.substr(sid->first.size()));
    }
    return std::string(text);
  }

  std::string sidref(std::string_view value, const Reference& from) {
    const std::vector<std::string_view> steps = split(value, '/');
    if (value.empty()) return {};
    std::size_t head = std::min(longest_name, steps.size());
    const auto id = [&] {
      return std::string_view(value.data(), steps[head - 1].data() + steps[head - 1].size());
    };
    while (head > 1 && !ids_.exists(id())) --head;
    const bool absolute =
        !id().empty() && ids_.exists(id()) && !(steps.size() == 1 && from.holder->is("param"));
    if (!absolute && from.form == Form::foreign) return std::string(value);
    std::string path = absolute
                           ? std::string(ids_.translate(id(), from, head < steps.size() ? steps[head] : ""))
                           : step(id());
    for (const std::string_view next : std::span(steps).subspan(head)) path += '/' + step(next);
    return path;
  }

  Reporter& reporter_;
  IdPlan ids_;
  Spellings sids_;  ///< Every sid, and what it becomes. Equal ones stay equal, so their scopes do not matter.
  std::vector<Element*> illegal_sids_;
};

/// An accessor without a source reads the array beside it.
void supply_accessor_sources(xml::Tree& tree, const Survey& survey, Reporter& reporter) {
  std::optional<NamePool> pool;
  for (Element* accessor : survey.counted) {
    if (!accessor->is("accessor") || !trim(accessor->attribute("source")).empty() ||
        !has_parent(*accessor->parent(), "source"))
      continue;
    Element* array = own_array(*accessor->parent()->parent());
    if (!array) continue;
    if (!pool) pool.emplace(*tree.root, "id");
    if (!array->find_attribute("id")) array->set_attribute("id", pool->fresh(array->name()));
    reporter.add(Severity::warning, codes::missing_attribute, *accessor,
                 fmt::format("<accessor> has no source; it reads the <{}> beside it", array->name()));
    accessor->set_attribute("source", "#" + std::string(trim(array->attribute("id"))));
  }
}

std::vector<Reference> all_references(const Survey& survey) {
  std::vector<Reference> references = survey.references;
  const std::vector<Reference> foreign = find_foreign_references(survey.open);
  references.insert(references.end(), foreign.begin(), foreign.end());
  return references;
}

}  // namespace

FormerIds repair_names(xml::Tree& tree, const Survey& survey, Reporter& reporter) {
  const std::vector<Reference> references = all_references(survey);
  FormerIds former = Renamer(tree, survey, reporter).run(references);
  unite_symbols(references, reporter);
  for (const std::string_view kind : {"material", "texcoord"})
    repair_symbols(tree, references, kind, reporter);
  supply_accessor_sources(tree, survey, reporter);
  return former;
}

}  // namespace daekit::repair
