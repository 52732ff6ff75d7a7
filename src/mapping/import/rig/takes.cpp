#include "mapping/import/rig/takes.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace daekit::rig {
namespace {

using Numbers = std::tuple<LinkId, Animated, std::size_t>;

Numbers numbers_set_by(const Channel& channel) { return {channel.link, channel.what, channel.item}; }

/// For each number, the place after the last take that sets it.
class Occupancy {
 public:
  [[nodiscard]] std::size_t first_free(const Take& take) const {
    std::size_t place = 0;
    for (const Channel& channel : take.channels) {
      const auto found = uses_.find(numbers_set_by(channel));
      if (found == uses_.end()) continue;
      const Uses& uses = found->second;
      const auto own = channel.member ? uses.of_members.find(*channel.member) : uses.of_members.end();
      place = std::max({place, channel.member ? uses.of_all : uses.of_any,
                        own == uses.of_members.end() ? 0 : own->second});
    }
    return place;
  }

  void occupy(const Take& take, std::size_t place) {
    for (const Channel& channel : take.channels) {
      Uses& uses = uses_[numbers_set_by(channel)];
      for (std::size_t* after :
           {&uses.of_any, channel.member ? &uses.of_members[*channel.member] : &uses.of_all})
        *after = std::max(*after, place + 1);
    }
  }

 private:
  struct Uses {
    std::size_t of_all = 0;
    std::size_t of_any = 0;
    std::map<std::size_t, std::size_t> of_members;
  };

  std::map<Numbers, Uses> uses_;
};

void append(Take& whole, const Take& part) {
  whole.channels.insert(whole.channels.end(), part.channels.begin(), part.channels.end());
}

std::vector<Take> join_namesakes(std::vector<Take> takes) {
  std::vector<Take> joined;
  std::map<std::string, std::pair<std::size_t, Occupancy>> latest;
  for (Take& take : takes) {
    if (!take.name.empty()) {
      const auto [entry, is_new] = latest.try_emplace(take.name);
      auto& [index, occupancy] = entry->second;
      const bool joins = !is_new && occupancy.first_free(take) == 0;
      if (!joins) entry->second = {joined.size(), {}};
      occupancy.occupy(take, 0);
      if (joins) {
        append(joined[index], take);
        continue;
      }
    }
    joined.push_back(std::move(take));
  }
  return joined;
}

}  // namespace

bool clash(std::span<const Take> takes) {
  Occupancy occupancy;
  return std::any_of(takes.begin(), takes.end(), [&](const Take& take) {
    const bool is_free = occupancy.first_free(take) == 0;
    occupancy.occupy(take, 0);
    return !is_free;
  });
}

std::size_t count_overridden(std::span<const Channel> channels) {
  std::map<std::pair<Numbers, std::optional<std::size_t>>, const Curve*> later;
  return static_cast<
      std::size_t>(std::count_if(channels.rbegin(), channels.rend(), [&](const Channel& channel) {
    const auto own = later.try_emplace({numbers_set_by(channel), channel.member}, channel.curve.get()).first;
    return own->second != channel.curve.get() ||
           (channel.member && later.contains({numbers_set_by(channel), {}}));
  }));
}

std::string common_text(std::span<const Take> takes, std::string Take::*member) {
  const auto agrees = [&](const Take& take) { return take.*member == takes.front().*member; };
  return !takes.empty() && std::all_of(takes.begin(), takes.end(), agrees) ? takes.front().*member : "";
}

std::vector<Take> join_takes(std::vector<Take> takes) {
  std::vector<std::vector<Take>> groups;
  Occupancy all;
  Occupancy after_first;
  for (Take& take : join_namesakes(std::move(takes))) {
    const std::size_t place = all.first_free(take);
    all.occupy(take, place);
    if (place > 0) after_first.occupy(take, 0);
    if (place == groups.size()) groups.emplace_back();
    groups[place].push_back(std::move(take));
  }
  std::vector<Take> joined;
  for (std::vector<Take>& group : groups) {
    Take& whole = joined.emplace_back();
    for (const Take& take : group) append(whole, take);
    if (groups.size() > 1) {
      std::erase_if(group, [&](const Take& take) { return after_first.first_free(take) == 0; });
      whole.id = common_text(group, &Take::id);
    }
    whole.name = common_text(group, &Take::name);
  }
  return joined;
}

}  // namespace daekit::rig
