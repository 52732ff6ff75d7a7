#include "contact/box_index.hpp"

#include <cmath>

namespace daekit {
namespace {

double along_axis(const Eigen::Vector3d& corner) { return Eigen::Vector3d(1, 0.755, 0.57).dot(corner); }

}  // namespace

void BoxIndex::put(std::uint64_t key, const Eigen::AlignedBox3d& box) {
  if (const auto old = places_.extract(key)) old.mapped().first->erase(old.mapped().second);
  const double length = along_axis(box.max()) - along_axis(box.min());
  if (box.isEmpty() || std::isnan(length)) return;
  Shelf& shelf = shelves_[std::exp2(std::logb(length) + 2)];
  places_[key] = {&shelf, shelf.emplace(along_axis(box.min()), std::pair(key, box))};
}

std::vector<std::uint64_t> BoxIndex::meeting(const Eigen::AlignedBox3d& box) const {
  std::vector<std::uint64_t> keys;
  for (const auto& [longest, shelf] : shelves_) {
    for (auto entry = shelf.lower_bound(along_axis(box.min()) - longest);
         entry != shelf.end() && entry->first <= along_axis(box.max()); ++entry) {
      if (entry->second.second.intersects(box)) keys.push_back(entry->second.first);
    }
  }
  return keys;
}

}  // namespace daekit
