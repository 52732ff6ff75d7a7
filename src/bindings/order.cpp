#include <algorithm>
#include <daekit/bindings/order.hpp>
#include <optional>

#include "bindings/ordered_content.hpp"

namespace daekit {
namespace {

using Order = std::vector<xs::content_order>;

std::optional<OrderedContent> ordered_content_of(const xs::type& element) {
  const auto found = ordered_types().find(typeid(element));
  return found == ordered_types().end() ? std::nullopt : std::optional(found->second(element));
}

/// After an erasure the record no longer says which child went. If all that are left were read from a file,
/// their positions tell their order.
void sort_by_position(Order& order, const OrderedContent& content) {
  std::vector<std::size_t> slots;
  std::vector<std::pair<std::pair<std::uint32_t, std::uint32_t>, xs::content_order>> placed;
  for (std::size_t slot = 0; slot < order.size(); ++slot) {
    const OrderedMember& member = content.members[order[slot].id - 1];
    const SourcePosition position =
        member.position_of ? member.position_of(member.address, order[slot].index) : SourcePosition{};
    if (position.line == 0) continue;
    slots.push_back(slot);
    placed.push_back({{position.line, position.column}, order[slot]});
  }
  std::stable_sort(placed.begin(), placed.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  // Children that a repair put in the schema's order stay in it.
  const auto rank_of = [&](const xs::content_order& child) { return content.members[child.id - 1].rank; };
  const auto by_rank = [&](const auto& a, const auto& b) { return rank_of(a) < rank_of(b); };
  const bool was_in_rank_order = std::is_sorted(order.begin(), order.end(), by_rank);
  for (std::size_t at = 0; at < slots.size(); ++at) order[slots[at]] = placed[at].second;
  if (was_in_rank_order) std::stable_sort(order.begin(), order.end(), by_rank);
}

}  // namespace

const std::vector<xs::content_order>* recorded_order(const xs::type& element) {
  const auto content = ordered_content_of(element);
  return content ? content->order : nullptr;
}

std::vector<xs::content_order> children_in_order(const xs::type& element) {
  const auto content = ordered_content_of(element);
  if (!content) return {};
  const std::vector<OrderedMember>& members = content->members;
  std::vector<std::size_t> first_flag{0};
  for (const OrderedMember& member : members) first_flag.push_back(first_flag.back() + member.count);

  Order order;
  order.reserve(first_flag.back());
  std::vector<bool> listed(first_flag.back());
  for (const xs::content_order& child : *content->order) {
    if (child.id == 0 || child.id > members.size() || child.index >= members[child.id - 1].count) continue;
    if (listed[first_flag[child.id - 1] + child.index]) continue;
    listed[first_flag[child.id - 1] + child.index] = true;
    order.push_back(child);
  }
  if (order.size() < content->order->size()) sort_by_position(order, *content);

  for (std::size_t at = 0; at < members.size() && order.size() < listed.size(); ++at) {
    Order added;
    for (std::size_t index = 0; index < members[at].count; ++index) {
      if (!listed[first_flag[at] + index]) added.emplace_back(members[at].id, index);
    }
    const auto last_before = std::find_if(order.rbegin(), order.rend(), [&](const xs::content_order& child) {
      return members[child.id - 1].rank <= members[at].rank;
    });
    order.insert(last_before.base(), added.begin(), added.end());
  }
  return order;
}

}  // namespace daekit
