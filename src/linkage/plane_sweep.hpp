#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace daekit {

struct PlanePoint {
  double x;
  double y;
};

/// Twice the area of the triangle: positive if it is counter-clockwise.
[[nodiscard]] inline double signed_area(const PlanePoint& a, const PlanePoint& b, const PlanePoint& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Covers what lies inside an odd number of rings with counter-clockwise triangles, as indices of `points`,
/// which must be finite. Of points that coincide, one stands for all. Where edges cross, one is bent to pass
/// through a corner. Empty if that takes more bends than there are points.
[[nodiscard]] std::vector<std::uint32_t> sweep_rings(std::span<const PlanePoint> points,
                                                     std::span<const std::uint32_t> ring_sizes);

}  // namespace daekit
