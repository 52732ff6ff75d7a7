// Finding the boxes that meet one box, while they come, move and go.
#pragma once

#include <Eigen/Geometry>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

namespace daekit {

/// Boxes by a key. It keeps their shadows on one skew axis in order, so that rows and grids spread out.
class BoxIndex {
 public:
  /// Replaces the box of this key. An empty one only removes it.
  void put(std::uint64_t key, const Eigen::AlignedBox3d& box);
  [[nodiscard]] std::vector<std::uint64_t> meeting(const Eigen::AlignedBox3d& box) const;

 private:
  /// By the start of their shadows.
  using Shelf = std::multimap<double, std::pair<std::uint64_t, Eigen::AlignedBox3d>>;

  std::map<double, Shelf> shelves_;  ///< By a power of two that the shadows on it are shorter than.
  std::unordered_map<std::uint64_t, std::pair<Shelf*, Shelf::iterator>> places_;
};

}  // namespace daekit
