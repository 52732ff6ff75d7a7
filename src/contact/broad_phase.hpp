// Finding the boxes that meet, among many.
#pragma once

#include <Eigen/Geometry>
#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

namespace daekit {

/// Calls `visit(one, other)` with the places of each two boxes that meet. `one` starts no later along x.
template <class Visit>
void for_each_meeting(std::span<const Eigen::AlignedBox3d> boxes, Visit visit) {
  std::vector<std::size_t> order(boxes.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::size_t k) { return boxes[k].isEmpty() || boxes[k].min().hasNaN(); });
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return boxes[a].min().x() < boxes[b].min().x(); });
  for (auto one = order.begin(); one != order.end(); ++one) {
    for (auto other = one + 1; other != order.end() && boxes[*other].min().x() <= boxes[*one].max().x();
         ++other) {
      if (boxes[*one].intersects(boxes[*other])) visit(*one, *other);
    }
  }
}

[[nodiscard]] inline Eigen::AlignedBox3d grown(const Eigen::AlignedBox3d& box, double margin) {
  if (box.isEmpty()) return box;
  return {(box.min().array() - margin).matrix(), (box.max().array() + margin).matrix()};
}

}  // namespace daekit
