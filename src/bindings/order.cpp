// A `content_order` lists children by their indices, which `insert` and `erase` shift. So each child is
// marked with the index that the record knows it by.
#include <algorithm>
#include <atomic>
#include <daekit/bindings/order.hpp>
#include <map>

#include "bindings/members.hpp"
#include "bindings/profile_tables.hpp"
#include "bindings/provenance.hpp"

namespace daekit {

struct detail::OrderMarks {
  /// Null unless the child was marked for this parent's record.
  static const xs::type::Mark* of(const xs::type* child, const xs::type& parent) {
    return child && parent.record_ != 0 && child->mark_.record == parent.record_ ? &child->mark_ : nullptr;
  }

  static void renew(xs::type& parent, const Members& members) {
    static std::atomic<std::uint32_t> records = 0;
    do {
      parent.record_ = ++records;
    } while (parent.record_ == 0);
    for (const Member& member : members) {
      if (member.id == 0) continue;
      if (member.is_wildcard) {
        Provenance provenance = Hidden::provenance_or_none(parent);
        provenance.wildcards[member.id] = prints_of(member);
        Hidden::set_provenance(parent, std::move(provenance));
      }
      for (std::uint32_t index = 0; index < member.count; ++index) {
        if (auto* child = const_cast<xs::type*>(member.at(index)))
          child->mark_ = {parent.record_, index, static_cast<std::uint32_t>(member.count)};
      }
    }
  }
};

namespace {

using Order = std::vector<xs::content_order>;

constexpr std::size_t any_rank = xs::detail::ChildList::any_rank;

/// What an object knows of the order of its children.
struct Ordering {
  const Order* record = nullptr;  ///< Null unless its class has one.
  Members members = {};           ///< By their ids, and then those without.
  std::vector<std::size_t> ranks_in_turns = {};
};

/// Of the part of `element` that is of the class `id`.
Ordering ordering_of_profile_class(const xs::type& element, const std::type_info& id) {
  const xs::detail::ProfileClass* known = find_profile_class(id).entry;
  if (!known) {
    const std::span<const ClassTable> tables = class_tables();
    const auto base = std::find_if(tables.begin(), tables.end(),
                                   [&](const ClassTable& table) { return *table.type == id; });
    if (base == tables.end() || !base->order) return {};
    Ordering ordering{base->order(element)};
    base->describe(element, ordering.members);
    return ordering;
  }
  if (!known->order) return ordering_of_profile_class(element, *known->base);
  const xs::detail::ProfileClass* base = find_profile_class(*known->base).entry;
  Ordering ordering = base ? ordering_of_profile_class(element, *known->base) : Ordering();
  ordering.record = &known->order(element);
  std::vector<xs::detail::ChildList> lists;
  known->list_children(element, lists);
  for (const xs::detail::ChildList& list : lists) {
    ordering.members.push_back({"", false, list.id, list.rank, list.count, list.address, list.item});
    ordering.members.back().is_wildcard = list.is_wildcard;
    if (list.takes_turns) ordering.ranks_in_turns.push_back(list.rank);
  }
  return ordering;
}

Ordering ordering_of(const xs::type& element) {
  if (const Order* record = recorded_order(element)) return {record, members_of(element)};
  const xs::detail::ProfileClass* known =
      is_of_collada_class(element) ? nullptr : find_profile_class(typeid(element)).entry;
  return known ? ordering_of_profile_class(element, typeid(element)) : Ordering();
}

/// A child that the record lists.
struct Listed {
  std::size_t recorded;  ///< Its index in the record.
  std::size_t now;
};

/// The longest run whose recorded indices rise. The others were moved, and count as added.
std::vector<Listed> unmoved(const std::vector<Listed>& children) {
  constexpr std::size_t none = SIZE_MAX;
  std::vector<std::size_t> run_ends;
  std::vector<std::size_t> before(children.size(), none);
  for (std::size_t at = 0; at < children.size(); ++at) {
    const auto end = std::partition_point(run_ends.begin(), run_ends.end(), [&](std::size_t last) {
      return children[last].recorded < children[at].recorded;
    });
    if (end != run_ends.begin()) before[at] = end[-1];
    if (end == run_ends.end()) {
      run_ends.push_back(at);
    } else if (children[*end].recorded != children[at].recorded) {
      *end = at;
    }
  }
  std::vector<Listed> run(run_ends.size());
  for (std::size_t length = run.size(), at = run.empty() ? none : run_ends.back(); at != none;
       at = before[at])
    run[--length] = children[at];
  return run;
}

/// Null unless the member is a wildcard whose elements were recorded.
const std::vector<WildcardPrint>* recorded_prints(const xs::type& parent, const Member& member) {
  const detail::Provenance* known = member.is_wildcard ? detail::Hidden::provenance(parent) : nullptr;
  return known && known->wildcards.contains(member.id) ? &known->wildcards.at(member.id) : nullptr;
}

/// The children of a member that the record lists, in their order. Without marks, or if the program has
/// changed the number of `entries` in the record, it goes by their indices.
std::vector<Listed> listed_children(const xs::type& parent, const Member& member, std::size_t entries) {
  std::vector<Listed> marked;
  if (const auto* prints = recorded_prints(parent, member); prints && prints->size() == entries) {
    for (std::size_t index = 0; const auto& place : recorded_places(*prints, prints_of(member))) {
      if (place) marked.push_back({*place, index});
      ++index;
    }
  }
  for (std::size_t index = 0; index < member.count; ++index) {
    const auto* mark = detail::OrderMarks::of(member.at(index), parent);
    if (mark && mark->count == entries) marked.push_back({mark->index, index});
  }
  if (!marked.empty()) return unmoved(marked);
  for (std::size_t index = 0; index < member.count; ++index) marked.push_back({index, index});
  return marked;
}

/// Whether the record lists each child once, in the member's order, and none has moved since.
bool is_current(const xs::type& parent, const Members& members, const Order& record) {
  std::vector<std::size_t> seen(members.size());
  for (const xs::content_order& entry : record) {
    if (entry.id == 0 || entry.id > members.size() || entry.index != seen[entry.id - 1]++) return false;
    const Member& member = members[entry.id - 1];
    if (entry.index >= member.count) return false;
    const auto* mark = detail::OrderMarks::of(member.at(entry.index), parent);
    if (member.at(entry.index) && (!mark || mark->index != entry.index)) return false;
  }
  return std::all_of(members.begin(), members.end(), [&](const Member& member) {
    if (const auto* prints = recorded_prints(parent, member); prints && *prints != prints_of(member))
      return false;
    return member.id == 0 || seen[member.id - 1] == member.count;
  });
}

/// Puts the children of one member in `order`, in place of the record's entries for it. Returns those that
/// were added at its end, which are not in it yet.
Order update_member(Order& order, const xs::type& parent, const Member& member) {
  const auto is_own = [&](const xs::content_order& entry) { return entry.id == member.id; };
  const std::vector<Listed> listed = listed_children(
      parent, member, static_cast<std::size_t>(std::count_if(order.begin(), order.end(), is_own)));
  std::vector<bool> placed(member.count);
  Order updated;
  for (const xs::content_order& entry : order) {
    if (!is_own(entry)) {
      updated.push_back(entry);
      continue;
    }
    const auto child = std::partition_point(
        listed.begin(), listed.end(), [&](const Listed& other) { return other.recorded < entry.index; });
    if (child == listed.end() || child->recorded != entry.index) continue;
    // Those that were inserted before this child come just before it.
    for (std::size_t index = child == listed.begin() ? 0 : child[-1].now + 1; index <= child->now; ++index) {
      if (!placed[index]) updated.emplace_back(member.id, index);
      placed[index] = true;
    }
  }
  Order added;
  for (std::size_t index = 0; index < member.count; ++index) {
    if (!placed[index]) added.emplace_back(member.id, index);
  }
  order = std::move(updated);
  return added;
}

/// After all children of the same or a lower rank, and the text that follows those.
void insert_at_rank(Order& order, const Members& members, std::size_t rank, const Order& added) {
  const auto rank_of = [&](const xs::content_order& entry) { return members[entry.id - 1].rank; };
  const auto last_before = std::find_if(
      order.rbegin(), order.rend(), [&](const xs::content_order& entry) { return rank_of(entry) <= rank; });
  const auto place = std::find_if(last_before.base(), order.end(),
                                  [&](const xs::content_order& entry) { return rank_of(entry) != any_rank; });
  order.insert(place, added.begin(), added.end());
}

Order current_order(const xs::type& parent, const Ordering& ordering) {
  const Members& members = ordering.members;
  Order order = *ordering.record;
  if (is_current(parent, members, order)) return order;
  std::erase_if(order, [&](const xs::content_order& entry) {
    return entry.id == 0 || entry.id > members.size() || members[entry.id - 1].id == 0;
  });
  std::map<std::size_t, std::multimap<std::size_t, xs::content_order>> added;  // By rank, and then by turn.
  for (const Member& member : members) {
    if (member.id == 0) continue;
    const bool takes_turns =
        std::count(ordering.ranks_in_turns.begin(), ordering.ranks_in_turns.end(), member.rank) > 0;
    for (std::size_t turn = 0; const xs::content_order& entry : update_member(order, parent, member))
      added[member.rank].emplace(takes_turns ? turn++ : 0, entry);
  }
  for (const auto& [rank, by_turn] : added) {
    Order entries;
    for (const auto& [turn, entry] : by_turn) entries.push_back(entry);
    insert_at_rank(order, members, rank, entries);
  }
  return order;
}

}  // namespace

Order children_in_order(const xs::type& element) { return xs::detail::order_to_write(element, {}); }

Order xs::detail::order_to_write(const type& element, const Order& otherwise) {
  const Ordering ordering = ordering_of(element);
  return ordering.record ? current_order(element, ordering) : otherwise;
}

void detail::record_order(xs::type& element) {
  const Ordering ordering = ordering_of(element);
  if (!ordering.record) return;
  const_cast<Order&>(*ordering.record) = current_order(element, ordering);
  OrderMarks::renew(element, ordering.members);
}

void mark_children(xs::type& element) {
  if (const Ordering ordering = ordering_of(element); ordering.record)
    detail::OrderMarks::renew(element, ordering.members);
}

}  // namespace daekit
