#include "linkage/internal/triangulate.hpp"

#include <Eigen/Geometry>

#include "linkage/plane_sweep.hpp"

namespace daekit {
namespace {

/// A view of positions along the axis nearest to a ring's normal, in which the ring is counter-clockwise.
/// Dropping a coordinate rounds nothing.
class Projection {
 public:
  Projection(std::span<const std::uint32_t> ring, std::span<const Eigen::Vector3f> positions)
      : positions_(positions) {
    const Eigen::Vector3d origin = positions[ring[0]].cast<double>();
    Eigen::Vector3d normal = Eigen::Vector3d::Zero();
    Eigen::Vector3d previous = Eigen::Vector3d::Zero();
    for (const std::uint32_t corner : ring.subspan(1)) {
      const Eigen::Vector3d spoke = positions[corner].cast<double>() - origin;
      normal += previous.cross(spoke);
      previous = spoke;
    }
    Eigen::Index axis = 0;
    normal.cwiseAbs().maxCoeff(&axis);
    x_ = (axis + 1) % 3;
    y_ = (axis + 2) % 3;
    if (normal[axis] < 0) std::swap(x_, y_);
  }

  PlanePoint operator()(std::uint32_t corner) const {
    return {positions_[corner][x_], positions_[corner][y_]};
  }

 private:
  std::span<const Eigen::Vector3f> positions_;
  Eigen::Index x_;
  Eigen::Index y_;
};

/// The first corner that turns right, or the ring's size if it is convex.
std::size_t first_reflex_corner(std::span<const std::uint32_t> ring, const Projection& project) {
  PlanePoint before = project(ring.back());
  PlanePoint at = project(ring.front());
  for (std::size_t k = 0; k < ring.size(); ++k) {
    const PlanePoint after = project(ring[k + 1 == ring.size() ? 0 : k + 1]);
    const double turn = signed_area(before, at, after);
    // A repeated corner or a spike can hide a turn to the right.
    const bool onward = (at.x - before.x) * (after.x - at.x) + (at.y - before.y) * (after.y - at.y) > 0;
    if (turn < 0 || (turn == 0 && !onward && ring.size() > 4)) return k;
    before = at;
    at = after;
  }
  return ring.size();
}

void append_fan(std::span<const std::uint32_t> ring, std::size_t hub, std::vector<std::uint32_t>& triangles) {
  const auto corner = [&](std::size_t k) { return ring[k < ring.size() ? k : k - ring.size()]; };
  for (std::size_t k = hub + 1; k + 1 < hub + ring.size(); ++k) {
    triangles.push_back(corner(hub));
    triangles.push_back(corner(k));
    triangles.push_back(corner(k + 1));
  }
}

}  // namespace

void triangulate(const Polygon& polygon, std::span<const Eigen::Vector3f> positions,
                 std::vector<std::uint32_t>& triangles) {
  const auto outline = polygon.corners.first(polygon.ring_sizes[0]);
  const std::size_t holes = polygon.ring_sizes.size() - 1;
  if (polygon.corners.size() == 3) return append_fan(outline, 0, triangles);
  const Projection project(outline, positions);
  if (holes == 0) {
    const std::size_t reflex = first_reflex_corner(outline, project);
    if (reflex == outline.size()) return append_fan(outline, 0, triangles);
    if (outline.size() == 4) return append_fan(outline, reflex, triangles);
  }

  std::vector<PlanePoint> points;
  points.reserve(polygon.corners.size());
  for (const std::uint32_t corner : polygon.corners) points.push_back(project(corner));
  const std::vector<std::uint32_t> cover = sweep_rings(points, polygon.ring_sizes);
  const std::size_t length = 3 * (polygon.corners.size() + 2 * holes - 2);
  const std::size_t end = triangles.size() + length;
  std::vector<bool> used(points.size());
  if (cover.empty() || cover.size() > length) {
    append_fan(outline, 0, triangles);
  } else {
    for (const std::uint32_t corner : cover) {
      triangles.push_back(polygon.corners[corner]);
      used[corner] = true;
    }
  }
  // Triangles without area make up the number, and keep in use the corners that the cover passed over.
  for (std::size_t k = 0; k < used.size() && triangles.size() < end; ++k) {
    if (!used[k]) triangles.insert(triangles.end(), 3, polygon.corners[k]);
  }
  triangles.resize(end, outline[0]);
}

}  // namespace daekit
