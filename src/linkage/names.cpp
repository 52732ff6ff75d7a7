#include "linkage/names.hpp"

#include <charconv>
#include <daekit/linkage/basics.hpp>

namespace daekit::linkage {

/// Names that differ only in their last two digits get neighbouring buckets, which spares most cache misses.
std::size_t Names::Hash::operator()(const Key& key) const {
  const std::string_view name = key.second;
  const auto is_digit = [&](std::size_t at) { return name[at] >= '0' && name[at] <= '9'; };
  std::size_t end = name.size();
  while (end > 0 && !is_digit(end - 1)) --end;
  std::size_t start = end;
  while (start > 0 && end - start < 2 && is_digit(start - 1)) --start;
  std::size_t number = 0;
  std::from_chars(name.data() + start, name.data() + end, number);
  const std::hash<std::string_view> hash;
  return (hash(name.substr(0, start)) * 31 + hash(name.substr(end))) * 31 + key.first * std::size_t{101} +
         number;
}

std::string Names::claim(std::uint32_t scope, std::string_view wanted, std::string_view fallback,
                         std::uint32_t owner) {
  std::string name = sanitise_name(wanted.empty() ? fallback : wanted);
  const auto [position, was_free] = entries_.try_emplace({scope, name}, Entry{owner});
  if (was_free) return name;
  Entry& stem = position->second;
  while (true) {
    std::string candidate = name + '_' + std::to_string(stem.next_suffix++);
    if (entries_.try_emplace({scope, candidate}, Entry{owner}).second) return candidate;
  }
}

void Names::release(std::uint32_t scope, const std::string& name) {
  entries_.erase({scope, name});
  const std::size_t mark = name.rfind('_');
  if (mark == std::string::npos) return;
  std::uint32_t suffix = 0;
  std::from_chars(name.data() + mark + 1, name.data() + name.size(), suffix);
  const auto stem = entries_.find({scope, name.substr(0, mark)});
  if (suffix >= 2 && stem != entries_.end())
    stem->second.next_suffix = std::min(stem->second.next_suffix, suffix);
}

std::optional<std::uint32_t> Names::find(std::uint32_t scope, std::string_view name) const {
  const auto found = entries_.find({scope, std::string(name)});
  if (found == entries_.end()) return std::nullopt;
  return found->second.owner;
}

void Names::reassign(std::uint32_t scope, const std::string& name, std::uint32_t owner) {
  entries_.at({scope, name}).owner = owner;
}

}  // namespace daekit::linkage
