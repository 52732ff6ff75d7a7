#include "contact/interior.hpp"

#include <numbers>

#include "contact/broad_phase.hpp"
#include "linkage/internal/mesh_bounds.hpp"

namespace daekit {
namespace {

constexpr int rays_across = 24;

/// For a grid of rays through a box, how far along they first and last meet a mesh.
struct DepthMap {
  using Depths = Eigen::Array<double, rays_across, rays_across>;
  Depths first = Depths::Constant(std::numeric_limits<double>::infinity());
  Depths last = -first;

  DepthMap(const Mesh& mesh, const Eigen::AlignedBox3d& box, int axis) {
    const std::array rows{(axis + 1) % 3, (axis + 2) % 3, axis};
    for_each_triangle(mesh, [&](const Eigen::Matrix3d& corners) {
      const Eigen::Matrix3d in_box =
          box.sizes().cwiseInverse().asDiagonal() * (corners.colwise() - box.min());
      if (in_box.allFinite()) add((in_box(rows, Eigen::all).array() * rays_across - 0.5).matrix());
    });
  }

  /// The rays are at the whole x and y.
  void add(const Eigen::Matrix3d& corners) {
    const Eigen::Array3i low = corners.rowwise().minCoeff().array().ceil().max(0).cast<int>();
    const Eigen::Array3i high = corners.rowwise().maxCoeff().array().floor().min(rays_across - 1).cast<int>();
    for (int x = low.x(); x <= high.x(); ++x) {
      for (int y = low.y(); y <= high.y(); ++y) {
        const std::optional<double> depth = height_on(corners, {x, y});
        if (!depth) continue;
        first(x, y) = std::min(first(x, y), *depth);
        last(x, y) = std::max(last(x, y), *depth);
      }
    }
  }
};

/// Points in nested boxes, so that most need not be tried against a plane.
class PointTree {
 public:
  explicit PointTree(std::vector<Eigen::Vector3f> points) : points_(std::move(points)) { split(1, points_); }

  /// Whether a point lies further than `distance` along the direction.
  [[nodiscard]] bool reach(const Eigen::Vector3d& direction, double distance) const {
    return reach(1, points_, direction, distance);
  }

 private:
  static constexpr std::size_t most_in_leaf = 8;

  void split(std::size_t node, std::span<Eigen::Vector3f> points) {
    if (points.size() <= most_in_leaf) return;
    Eigen::AlignedBox3d box;
    for (const Eigen::Vector3f& point : points) box.extend(point.cast<double>());
    boxes_.resize(std::max(boxes_.size(), node + 1));
    boxes_[node] = box;
    Eigen::Index axis = 0;
    box.sizes().maxCoeff(&axis);
    const std::span<Eigen::Vector3f> upper = points.subspan(points.size() / 2);
    std::nth_element(
        points.data(), upper.data(), points.data() + points.size(),
        [axis](const Eigen::Vector3f& a, const Eigen::Vector3f& b) { return a[axis] < b[axis]; });
    split(2 * node, points.first(points.size() / 2));
    split(2 * node + 1, upper);
  }

  [[nodiscard]] bool reach(std::size_t node, std::span<const Eigen::Vector3f> points,
                           const Eigen::Vector3d& direction, double distance) const {
    if (points.size() <= most_in_leaf) {
      return std::any_of(points.begin(), points.end(), [&](const Eigen::Vector3f& point) {
        return direction.dot(point.cast<double>()) > distance;
      });
    }
    const Eigen::AlignedBox3d& box = boxes_[node];
    return direction.dot(box.center()) + direction.cwiseAbs().dot(box.sizes()) / 2 > distance &&
           (reach(2 * node, points.first(points.size() / 2), direction, distance) ||
            reach(2 * node + 1, points.subspan(points.size() / 2), direction, distance));
  }

  std::vector<Eigen::Vector3f> points_;
  std::vector<Eigen::AlignedBox3d>
      boxes_;  ///< Those of a node's halves are at twice its place, and one more.
};

}  // namespace

bool encloses(const Mesh& mesh, const Eigen::Vector3d& point) {
  double winding = 0;
  for_each_triangle(mesh, [&](const Eigen::Matrix3d& corners) {
    // Van Oosterom and Strackee's formula gives half of the solid angle.
    const Eigen::Matrix3d rays = (corners.colwise() - point).colwise().normalized();
    const double cosines = rays.col(0).dot(rays.col(1) + rays.col(2)) + rays.col(1).dot(rays.col(2));
    winding += std::atan2(rays.determinant(), 1 + cosines) / (2 * std::numbers::pi);
  });
  return winding > 0.5 && std::abs(winding - std::round(winding)) < 1e-4;
}

bool hull_holds(const Mesh& hull, const Mesh& other) {
  const Eigen::AlignedBox3d box = bounds_of(hull);
  const double rounding = 1e-5 * box.diagonal().norm();
  if (box.isEmpty() || !grown(box, rounding).contains(bounds_of(other))) return false;
  const PointTree points(other.positions);
  bool holds = true;
  for_each_triangle(hull, [&](const Eigen::Matrix3d& corners) {
    const Eigen::Vector3d normal = normal_of(corners);
    // The direction of a sliver is only rounding.
    const double side = (corners.colwise() - corners.col(0)).colwise().norm().maxCoeff();
    if (!holds || normal.norm() < rounding * side) return;
    const Eigen::Vector3d outward = normal.normalized();
    holds = !points.reach(outward, outward.dot(corners.col(0)) + rounding);
  });
  return holds;
}

std::optional<double> height_on(const Eigen::Matrix3d& corners, const Eigen::Vector2d& point) {
  const Eigen::Matrix<double, 2, 3> rays = corners.topRows<2>().colwise() - point;
  const Eigen::Vector3d areas = rays.row(0).cross(rays.row(1));
  const Eigen::Vector3d weights = areas / areas.sum();
  if (!weights.allFinite() || weights.minCoeff() < -1e-9) return std::nullopt;
  return corners.row(2).dot(weights);
}

double hollow_share(const Mesh& mesh, std::span<const Mesh* const> hulls) {
  const Eigen::AlignedBox3d box = bounds_of(mesh);
  if (box.isEmpty() || box.sizes().minCoeff() < 1e-2 * box.sizes().maxCoeff()) return 0;
  double most = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const DepthMap inner(mesh, box, axis);
    double volume = 0;
    Eigen::Array2d empty = Eigen::Array2d::Zero();  // Seen from either side.
    for (const Mesh* hull : hulls) {
      const DepthMap outer(*hull, box, axis);
      const DepthMap::Depths chords = (outer.last - outer.first).max(0);
      const auto within = [&](const DepthMap::Depths& gaps) {
        return (chords > 0).select(gaps.max(0).min(chords), 0).sum();
      };
      volume += chords.sum();
      empty += Eigen::Array2d(within(inner.first - outer.first), within(outer.last - inner.last));
    }
    most = std::fmax(most, empty.maxCoeff() / volume);
  }
  return most;
}

}  // namespace daekit
