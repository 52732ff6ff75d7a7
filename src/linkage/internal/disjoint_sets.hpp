#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace daekit::linkage {

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }
  std::uint32_t find(std::uint32_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }
  /// The set of `other` keeps its representative.
  void join(std::uint32_t item, std::uint32_t other) { parents_[find(item)] = find(other); }
  /// Valid only if done to all the members of a set.
  void isolate(std::uint32_t item) { parents_[item] = item; }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace daekit::linkage
