#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace daekit {

/// The tree of loaded elements, numbered depth first from the root's 0.
class LoadedTree {
 public:
  /// Opens the next element below `parent`, which the root ignores. `repeated` says that it is one of several
  /// instances of its node.
  std::uint32_t open(std::uint32_t parent, bool repeated);
  /// Call when all of its descendants are opened.
  void close(std::uint32_t element) { nodes_[element].end = static_cast<std::uint32_t>(nodes_.size()); }

  /// The deepest ancestor of `element`, or itself, that holds one of `sorted`, which must not be empty.
  [[nodiscard]] std::uint32_t meet(std::uint32_t element, std::span<const std::uint32_t> sorted) const;
  /// The innermost repeated ancestor of `element`, or itself; else the root.
  [[nodiscard]] std::uint32_t instance_of(std::uint32_t element) const { return nodes_[element].instance; }

  /// One past its last descendant.
  [[nodiscard]] std::uint32_t end_of(std::uint32_t element) const { return nodes_[element].end; }

 private:
  struct Node {
    std::uint32_t parent = 0;
    /// A far ancestor, at skew-binary distances, for searches of logarithmic length.
    std::uint32_t jump = 0;
    std::uint32_t depth = 0;
    std::uint32_t end = 0;
    std::uint32_t instance = 0;
  };
  std::vector<Node> nodes_;
};

}  // namespace daekit
