#include "mapping/import/common/loaded_tree.hpp"

#include <algorithm>

namespace daekit {

std::uint32_t LoadedTree::open(std::uint32_t parent, bool repeated) {
  const auto element = static_cast<std::uint32_t>(nodes_.size());
  Node node;
  if (element > 0) {
    const Node& above = nodes_[parent];
    const Node& far = nodes_[above.jump];
    const bool equal_leaps = above.depth - far.depth == far.depth - nodes_[far.jump].depth;
    node = {.parent = parent,
            .jump = equal_leaps ? far.jump : parent,
            .depth = above.depth + 1,
            .instance = repeated ? element : above.instance};
  }
  nodes_.push_back(node);
  return element;
}

std::uint32_t LoadedTree::meet(std::uint32_t element, std::span<const std::uint32_t> sorted) const {
  const auto after = std::lower_bound(sorted.begin(), sorted.end(), element);
  const auto holds_one = [&](std::uint32_t ancestor) {
    return (after != sorted.end() && *after < nodes_[ancestor].end) ||
           (after != sorted.begin() && *(after - 1) >= ancestor);
  };
  while (!holds_one(element)) {
    const Node& node = nodes_[element];
    element = holds_one(node.jump) ? node.parent : node.jump;
  }
  return element;
}

}  // namespace daekit
