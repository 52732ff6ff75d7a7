#include "versions/edits.hpp"

#include <deque>
#include <ranges>

#include "schema/model.hpp"
#include "schema/values.hpp"
#include "semantics/references.hpp"
#include "support/numbers.hpp"
#include "versions/rules.hpp"
#include "xml/compare.hpp"
#include "xml/prefixes.hpp"
#include "xml/serialise.hpp"

namespace daekit::versions {
namespace {

using Twins = std::unordered_map<const Element*, Element*>;
using Pairs = std::vector<std::pair<const Element*, const Element*>>;
using Text = std::optional<std::string_view>;

/// For each child of `now`, the child of `upgraded` that it was, or null if it is new. One without a position
/// is taken for the first of its name that is left, as plain numbers keep none.
Pairs pair_children(const Element& upgraded, const Element& now) {
  std::map<std::tuple<std::uint32_t, std::uint32_t, std::string_view>, std::deque<const Element*>> by_place;
  const auto take = [&](const Element& child) -> const Element* {
    std::deque<const Element*>& left = by_place[{child.line, child.column, child.name()}];
    if (left.empty()) return nullptr;
    const Element* first = left.front();
    left.pop_front();
    return first;
  };
  for (const Element& child : upgraded.children())
    by_place[{child.line, child.column, child.name()}].push_back(&child);
  Pairs pairs;
  std::unordered_set<const Element*> taken;
  for (const Element& child : now.children()) taken.insert(pairs.emplace_back(take(child), &child).first);
  for (const Element& child : upgraded.children()) {
    if (!taken.contains(&child)) by_place[{0, 0, child.name()}].push_back(&child);
  }
  for (auto& [was, child] : pairs) {
    if (!was && child->line == 0) was = take(*child);
  }
  return pairs;
}

class Merge {
 public:
  /// `twins` gives the originals of upgraded elements. They are edited.
  explicit Merge(Twins twins) : twins_(std::move(twins)) {}

  /// False if an edit cannot be carried over.
  bool carry(const Element& top, const Element& top_now) {
    for (pending_ = {{&top, &top_now}}; !pending_.empty();) {
      const auto [upgraded, now] = pending_.back();
      pending_.pop_back();
      const bool carried =
          carry_attributes(*upgraded, *now) &&
          (xml::has_open_content(*upgraded) ? carry_open_content(*upgraded, *now)
                                            : carry_text(*upgraded, *now) && carry_children(*upgraded, *now));
      if (!carried) return false;
    }
    return true;
  }

  [[nodiscard]] bool found_edits() const { return found_edits_; }

 private:
  [[nodiscard]] Element* twin_of(const Element* upgraded) const {
    const auto found = twins_.find(upgraded);
    return found == twins_.end() ? nullptr : found->second;
  }

  /// `set` is called with the original if the upgrade left its value, which `get` gives, as it was.
  template <class Get, class Set>
  bool carry_value(const Element& upgraded, const Element& now, Get get, Set set) {
    const Text was = get(upgraded);
    const Text is = get(now);
    if (was == is) return true;
    const bool is_respelt = was && is && same_value(*was, *is);
    found_edits_ = found_edits_ || !is_respelt;
    Element* original = twin_of(&upgraded);
    if (!original || get(*original) != was) return is_respelt;
    set(*original, is);
    return true;
  }

  bool carry_attributes(const Element& upgraded, const Element& now) {
    const auto carry_one = [&](const xml::Attribute& attribute) {
      return carry_value(
          upgraded, now, [&](const Element& element) { return xml::value_of(element, *attribute.name); },
          [&](Element& original, Text value) {
            value ? original.set_attribute(attribute.name, *value)
                  : original.remove_attribute(attribute.name);
          });
    };
    return std::ranges::all_of(now.attributes(), carry_one) &&
           std::ranges::all_of(upgraded.attributes(), [&](const xml::Attribute& attribute) {
             return xml::value_of(now, *attribute.name) || carry_one(attribute);
           });
  }

  bool carry_text(const Element& upgraded, const Element& now) {
    return carry_value(
        upgraded, now, [](const Element& element) { return Text(element.text()); },
        [](Element& original, Text text) { original.set_text(text.value_or("")); });
  }

  bool carry_open_content(const Element& upgraded, const Element& now) {
    const auto content = [](const Element& element) {
      return xml::serialise_content(element, collada_1_5_namespace);
    };
    const std::string was = content(upgraded);
    if (was == content(now)) return true;
    found_edits_ = true;
    Element* original = twin_of(&upgraded);
    if (!original || content(*original) != was) return false;
    original->parent()->insert(original->tree().copy(now), original);
    original->detach();
    return true;
  }

  bool carry_children(const Element& upgraded, const Element& now) {
    const Pairs pairs = pair_children(upgraded, now);
    const Element* unmet = upgraded.first_child();
    for (const auto& [was, child] : pairs) {
      if (!was) continue;
      for (; unmet != was; unmet = unmet->next()) {
        if (!unmet || !remove(*unmet)) return false;  // Without one, the order has changed.
      }
      unmet = was->next();
      pending_.emplace_back(was, child);
    }
    for (; unmet; unmet = unmet->next()) {
      if (!remove(*unmet)) return false;
    }
    return add_new(pairs, twin_of(&upgraded));
  }

  bool add_new(const Pairs& pairs, Element* parent) {
    const Element* following = nullptr;
    bool has_added = false;
    for (const auto& [was, child] : std::views::reverse(pairs)) {
      const Element* original = was ? twin_of(was) : add(*child, parent, following);
      const bool is_here = original && original->parent() == parent;
      has_added = has_added || !was;
      // Nothing can be put after a sibling that the upgrade brought from elsewhere.
      if (!is_here && (!was || (original && has_added))) return false;
      if (is_here) following = original;
    }
    return true;
  }

  bool remove(const Element& upgraded) {
    found_edits_ = true;
    Element* original = twin_of(&upgraded);
    if (!original || !(upgraded.is("newparam") || xml::same_content(*original, upgraded))) return false;
    original->detach();
    return true;
  }

  /// Puts a copy of `child` where 1.4 wants it, and not after `following`. Null if 1.4 has no such place.
  const Element* add(const Element& child, Element* parent, const Element* following) {
    found_edits_ = true;
    const schema::ElementRule* rule = schema::rule_of(*child.parent(), Schema::collada_1_4);
    const schema::ElementRule* own = rule ? rule->type().child(child.name()) : nullptr;
    if (!own || !parent || is_sampler(*child.parent())) return nullptr;
    Element* before = parent->first_child();
    for (; before && before != following; before = before->next()) {
      const schema::ElementRule* other = rule->type().child(before->name());
      if (other && other->rank > own->rank) break;
    }
    Element& copy = parent->tree().copy(child);
    parent->insert(copy, before);
    return &copy;
  }

  Twins twins_;
  Pairs pending_;
  bool found_edits_ = false;
};

std::unordered_set<std::string_view> parameters_in(const Element& top) {
  std::unordered_set<std::string_view> sids;
  xml::for_each_element(top, [&](const Element& element) {
    if (element.is("newparam")) sids.insert(element.attribute("sid"));
  });
  return sids;
}

void follow_renamed_images(Element& top, const RenamedImages& renamed) {
  if (renamed.empty()) return;
  const std::unordered_set<std::string_view> parameters = parameters_in(top);
  for (const Reference& reference : find_references(top)) {
    const bool is_url = reference.form == Form::url && reference.value().starts_with('#');
    const std::string_view id = reference.value().substr(is_url ? 1 : 0);
    const bool names_image =
        is_url || reference.form == Form::id || (reference.holder->is("source") && !parameters.contains(id));
    if (const auto found = renamed.find(id); names_image && found != renamed.end())
      reference.set(std::string(is_url ? "#" : "").append(found->second));
  }
}

/// Whether a parameter that left its technique has another name now, or is seen from other techniques. An
/// edit could then refer to it in a way that the original does not allow.
bool changes_scope(const Element& upgraded, const Element& original) {
  if (!has_parent(original, "technique") || !is_profile(*upgraded.parent())) return false;
  const Element* second = upgraded.parent()->child("technique")->next();
  return upgraded.attribute("sid") != original.attribute("sid") || (second && second->is("technique"));
}

}  // namespace

std::vector<std::optional<std::size_t>> twins_among(const std::vector<const Element*>& before,
                                                    const std::vector<const Element*>& after) {
  std::unordered_map<const Element*, std::size_t> indices;
  for (const Element* element : before) indices.emplace(element, indices.size());
  std::vector<std::optional<std::size_t>> twins;
  for (const Element* element : after) {
    // What a <mipfilter> says now may come from the <minfilter>.
    const auto found = element->is("mipfilter") ? indices.end() : indices.find(element);
    twins.push_back(found == indices.end() ? std::nullopt : std::optional(found->second));
  }
  return twins;
}

bool same_value(std::string_view a, std::string_view b) {
  const auto number = [](std::string_view word) {
    return word == "true" ? 1.0 : word == "false" ? 0.0 : parse_number<double>(word);
  };
  while (a != b) {
    const std::string_view left = schema::take_word(a);
    const std::string_view right = schema::take_word(b);
    if (left.empty() && right.empty()) break;
    if (left != right && !(number(left) && number(left) == number(right))) return false;
  }
  return true;
}

Element* with_edits(const Upgraded& element, Element& now, const RenamedImages& renamed) {
  Element& original = now.tree().copy(*element.before);
  Element& upgraded = now.tree().copy(*element.after);
  follow_renamed_images(original, renamed);
  follow_renamed_images(upgraded, renamed);

  // The name of a surface, which the typed tree does not show, may have been given to something else.
  std::unordered_set<std::string_view> hidden = parameters_in(original);
  for (const std::string_view sid : parameters_in(upgraded)) hidden.erase(sid);
  if (std::ranges::any_of(parameters_in(now), [&](std::string_view sid) { return hidden.contains(sid); }))
    return nullptr;

  const std::vector<Element*> before = in_document_order(original);
  const std::vector<Element*> after = in_document_order(upgraded);
  Twins twins;
  bool takes_edits = true;
  for (std::size_t at = 0; at < after.size(); ++at) {
    const std::optional<std::size_t> twin = element.twins[at];
    if (!twin) continue;
    twins.emplace(after[at], before[*twin]);
    takes_edits = takes_edits && !changes_scope(*after[at], *before[*twin]);
  }
  Merge merge(std::move(twins));
  return merge.carry(upgraded, now) && (takes_edits || !merge.found_edits()) ? &original : nullptr;
}

bool is_unedited(const Element& upgraded, const Element& now) { return Merge({}).carry(upgraded, now); }

}  // namespace daekit::versions
