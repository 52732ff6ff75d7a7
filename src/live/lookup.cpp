#include "live/lookup.hpp"

#include "support/text.hpp"

namespace daekit::live {
namespace {

std::string_view without_suffix(std::string_view name) {
  const std::size_t bar = name.rfind('_');
  return bar != std::string_view::npos && is_digits(name.substr(bar + 1)) ? name.substr(0, bar) : name;
}

/// Of items with their holders, the best match for `name`.
template <class IdType, class Items>
IdType best_of(const Items& items, const Linkage& linkage, std::string_view name, LinkId from) {
  std::map<LinkId, std::size_t> steps_up;
  for (LinkId link = from; link; link = linkage.carrier(link)) steps_up.emplace(link, steps_up.size());
  steps_up.emplace(LinkId(), steps_up.size());
  const std::string tail = '/' + std::string(name);
  std::pair<std::pair<std::size_t, bool>, IdType> best{{steps_up.size(), true}, {}};
  for (const auto& [holder, item] : items) {
    const std::string_view own = linkage.name(item);
    const bool is_exact = name == own || (name.ends_with(own) && linkage.path(item).ends_with(tail));
    if (!is_exact && without_suffix(own) != name) continue;
    LinkId above = holder;
    while (!steps_up.contains(above)) above = linkage.carrier(above);
    best = std::min(best, {{steps_up.at(above), !is_exact}, item});
  }
  return best.second;
}

}  // namespace

template <class IdType>
void Lookup<IdType>::index_new_items(const Linkage& linkage) {
  constexpr bool of_links = std::is_same_v<IdType, LinkId>;
  for (; indexed_ < (of_links ? linkage.links().size() : linkage.joints().size()); ++indexed_) {
    const IdType item{indexed_};
    const LinkId holder = of_links ? LinkId{indexed_} : linkage.child(JointId{indexed_});
    by_name_[linkage.name(item)].emplace(holder, item);
    by_name_[std::string(without_suffix(linkage.name(item)))].emplace(holder, item);
  }
}

template <class IdType>
IdType Lookup<IdType>::search(const Linkage& linkage, std::string_view name, LinkId from) const {
  const auto named = by_name_.find(name.substr(name.rfind('/') + 1));
  if (named == by_name_.end()) return {};
  const Items& all = named->second;
  // Where many have the name, as in the copies of a model, it pays to look nearby first.
  constexpr std::size_t few = 16;
  for (std::size_t visited = few; from && visited < all.size();) {
    std::vector<std::pair<LinkId, IdType>> nearby;
    for (const LinkId link : linkage.depth_first(from)) {
      ++visited;
      for (auto item = all.lower_bound({link, IdType{0}}); item != all.end() && item->first == link; ++item)
        nearby.push_back(*item);
    }
    if (const auto found = best_of<IdType>(nearby, linkage, name, from)) return found;
    from = linkage.carrier(from);
  }
  return best_of<IdType>(all, linkage, name, from);
}

template <class IdType>
IdType Lookup<IdType>::nearest(const Linkage& linkage, std::string_view name, LinkId from) {
  if (name.starts_with('/')) {
    if constexpr (std::is_same_v<IdType, LinkId>) {
      return linkage.find_link(name);
    } else {
      return linkage.find_joint(name);
    }
  }
  constexpr std::size_t most_remembered = 10'000;
  std::pair key(from, std::string(name));
  if (const auto known = answers_.find(key); known != answers_.end()) return known->second;
  index_new_items(linkage);
  const IdType found = search(linkage, name, from);
  if (answers_.size() == most_remembered) answers_.clear();
  if (found) answers_.emplace(std::move(key), found);
  return found;
}

template class Lookup<LinkId>;
template class Lookup<JointId>;

}  // namespace daekit::live
