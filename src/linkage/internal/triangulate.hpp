#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <vector>

namespace daekit {

/// A polygon in space. `corners` are indices of finite positions: the outline's, then each hole's.
struct Polygon {
  std::span<const std::uint32_t> corners;
  std::span<const std::uint32_t> ring_sizes;  ///< Each at least 3.
};

/// Appends exactly n + 2h - 2 triangles for n corners and h holes, wound as the outline is, in O(n log n).
/// Holes may wind either way, and rings may touch; where fewer triangles cover the polygon, the rest have no
/// area. A polygon that crosses itself has no inside, and is covered approximately.
void triangulate(const Polygon& polygon, std::span<const Eigen::Vector3f> positions,
                 std::vector<std::uint32_t>& triangles);

}  // namespace daekit
