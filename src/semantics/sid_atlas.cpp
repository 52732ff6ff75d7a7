#include "semantics/sid_atlas.hpp"

#include <algorithm>
#include <bit>
#include <unordered_set>
#include <utility>

namespace daekit {

void SidAtlas::Visit::take_in(const Visit& below, std::size_t steps) {
  is_closed = is_closed && below.left != 0 && below.is_closed;
  earliest = std::min(earliest, below.earliest);
  has_sids = has_sids || below.has_sids;
  has_shortcut = has_shortcut || below.has_shortcut || (below.has_sids && depth + steps < below.depth);
}

const SidAtlas::Visit* SidAtlas::Holders::nearest(std::size_t first, std::size_t count) {
  const auto nearer = [](const Visit* a, const Visit* b) {
    return std::pair(a->depth, a->entered) < std::pair(b->depth, b->entered) ? a : b;
  };
  const std::size_t row = std::bit_width(count) - 1;
  while (rows.size() <= row) {
    const std::size_t half = std::size_t{1} << (rows.size() - 1);
    std::vector<const Visit*> next(rows.back().size() - half);
    for (std::size_t at = 0; at < next.size(); ++at)
      next[at] = nearer(rows.back()[at], rows.back()[at + half]);
    rows.push_back(std::move(next));
  }
  return nearer(rows[row][first], rows[row][first + count - std::bit_floor(count)]);
}

void SidAtlas::walk(const xml::Element& start, const TargetOf& target_of,
                    const std::function<void(const Visit&)>& leave) {
  struct Level {
    Visit* visit;
    const xml::Element* next_child;
    const xml::Element* target;
  };
  std::vector<Level> levels;
  const auto step_to = [&](const xml::Element& element, std::size_t steps) {
    const auto [entry, is_new] = visits_.try_emplace(&element);
    Visit* const above = levels.empty() ? nullptr : levels.back().visit;
    if (!is_new) return above ? above->take_in(entry->second, steps) : void();
    ++clock_;
    entry->second = {&element, clock_, clock_, above ? above->depth + steps : 0};
    levels.push_back({&entry->second, xml::has_open_content(element) ? nullptr : element.first_child(),
                      target_of(element)});
  };
  for (step_to(start, 0); !levels.empty();) {
    Level& level = levels.back();
    if (const xml::Element* child = level.next_child) {
      level.next_child = child->next();
      step_to(*child, 1);
    } else if (level.target) {
      step_to(*std::exchange(level.target, nullptr), 0);
    } else {
      Visit& visit = *level.visit;
      visit.left = ++clock_;
      visit.has_sids = visit.has_sids || visit.element->find_attribute("sid");
      leave(visit);
      levels.pop_back();
      if (!levels.empty()) levels.back().visit->take_in(visit, visit.depth - levels.back().visit->depth);
    }
  }
}

SidAtlas::SidAtlas(const xml::Element& root, const TargetOf& target_of) {
  // The first walk finds an order in which each chain is entered at its head.
  std::unordered_set<const xml::Element*> instanced;
  std::vector<const xml::Element*> order;
  walk(root, target_of, [&](const Visit& visit) {
    instanced.insert(target_of(*visit.element));
    order.push_back(visit.element);
  });
  visits_.clear();
  const auto note_sid = [&](const Visit& visit) {
    if (const auto sid = visit.element->find_attribute("sid")) holders_[*sid].rows[0].push_back(&visit);
  };
  std::for_each(order.rbegin(), order.rend(), [&](const xml::Element* element) {
    if (instanced.contains(element)) walk(*element, target_of, note_sid);
  });
  walk(root, target_of, note_sid);
}

std::optional<const xml::Element*> SidAtlas::find(const xml::Element& scope, std::string_view sid) {
  const auto known = visits_.find(&scope);
  if (known == visits_.end()) return std::nullopt;
  const Visit& around = known->second;
  const auto found = holders_.find(sid);
  if (found == holders_.end()) return nullptr;
  const std::vector<const Visit*>& all = found->second.rows[0];
  const auto left_before = [&](std::size_t time) {
    return static_cast<std::size_t>(std::ranges::lower_bound(all, time, {}, &Visit::left) - all.begin());
  };
  const std::size_t first = left_before(around.entered);
  const std::size_t count = left_before(around.left) - first;
  const bool has_all = around.is_closed ? left_before(around.earliest) == first : count == all.size();
  if (!has_all || (count > 1 && (around.has_shortcut || !around.is_closed))) return std::nullopt;
  return count == 0 ? nullptr : found->second.nearest(first, count)->element;
}

}  // namespace daekit
