#include "contact/overlap.hpp"

#include <array>
#include <functional>
#include <set>
#include <utility>

#include "linkage/internal/shape_sizes.hpp"

namespace daekit {
namespace {

constexpr double boundless = std::numeric_limits<double>::infinity();

/// Van den Bergen's algorithm: a polytope grows inside a convex set, always at the face that is nearest to
/// the origin. So the least reach of the set lies between that of this face and the least that was seen.
class ExpandingPolytope {
 public:
  /// Gives the point of the set that lies furthest in a direction of unit length.
  using Support = std::function<Eigen::Vector3d(const Eigen::Vector3d&)>;

  explicit ExpandingPolytope(Support support) : support_(std::move(support)) {
    points_ = {probe(Eigen::Vector3d::UnitX()), probe(-Eigen::Vector3d::UnitX())};
    add_furthest_along((points_[1] - points_[0]).unitOrthogonal());
    add_furthest_along((points_[1] - points_[0]).cross(points_[2] - points_[0]).normalized());
    for (const Eigen::Vector3d& point : points_) size_ = std::max(size_, (point - points_[0]).norm());
    if ((points_[1] - points_[0]).cross(points_[2] - points_[0]).dot(points_[3] - points_[0]) > 0)
      std::swap(points_[0], points_[1]);
    for (const Face::Corners& corners : {Face::Corners{0, 1, 2}, {0, 3, 1}, {1, 3, 2}, {2, 3, 0}})
      add_face(corners);
  }

  /// How far the set reaches from the origin, in the direction in which that is least.
  double least_reach(double enough) && {
    constexpr std::size_t most_points = 300;
    while (points_.size() < most_points && !faces_.empty()) {
      const Face nearest = *std::min_element(faces_.begin(), faces_.end(),
                                             [](const Face& a, const Face& b) { return a.reach < b.reach; });
      points_.push_back(probe(nearest.normal));
      if (!(least_ - nearest.reach > 1e-9 * size_) || nearest.reach > enough) break;
      expand();
    }
    return least_;
  }

 private:
  struct Face {
    using Corners = std::array<std::size_t, 3>;
    Corners corners;
    Eigen::Vector3d normal;
    double reach;
  };

  Eigen::Vector3d probe(const Eigen::Vector3d& direction) {
    Eigen::Vector3d point = support_(direction);
    if (direction.squaredNorm() > 0.5) least_ = std::fmin(least_, direction.dot(point));
    return point;
  }

  void add_furthest_along(const Eigen::Vector3d& axis) {
    const Eigen::Vector3d ahead = probe(axis);
    const Eigen::Vector3d behind = probe(-axis);
    points_.push_back(axis.dot(ahead + behind - 2 * points_[0]) > 0 ? ahead : behind);
  }

  void add_face(const Face::Corners& corners) {
    const Eigen::Vector3d& origin = points_[corners[0]];
    const Eigen::Vector3d normal =
        (points_[corners[1]] - origin).cross(points_[corners[2]] - origin).normalized();
    faces_.push_back({corners, normal, normal.squaredNorm() > 0.5 ? normal.dot(origin) : boundless});
  }

  /// Replaces the faces that the newest point lies beyond by a cone from it to their rim.
  void expand() {
    std::set<std::pair<std::size_t, std::size_t>> rim;
    std::erase_if(faces_, [&](const Face& face) {
      if (!(face.normal.dot(points_.back()) - face.reach > 1e-12 * size_)) return false;
      for (std::size_t k = 0; k < 3; ++k) {
        const std::size_t from = face.corners[k];
        const std::size_t to = face.corners[(k + 1) % 3];
        if (rim.erase({to, from}) == 0) rim.emplace(from, to);
      }
      return true;
    });
    for (const auto& [from, to] : rim) add_face({from, to, points_.size() - 1});
  }

  Support support_;
  std::vector<Eigen::Vector3d> points_;
  std::vector<Face> faces_;
  double size_ = 0;
  double least_ = boundless;
};

}  // namespace

Eigen::Vector3d furthest_point(const CollisionShape& shape, const Eigen::Vector3d& direction) {
  const Eigen::Vector3d end(0, 0,
                            has_length(shape.kind) ? std::copysign(shape.length / 2, direction.z()) : 0);
  if (shape.kind == ShapeKind::box) return (direction.array() < 0).select(-shape.size, shape.size) / 2;
  if (shape.kind == ShapeKind::cylinder)
    return end + shape.radius * Eigen::Vector3d(direction.x(), direction.y(), 0).normalized();
  if (!has_mesh(shape.kind)) return end + shape.radius * direction;
  const auto is_nearer = [&](const Eigen::Vector3f& a, const Eigen::Vector3f& b) {
    return (a.cast<double>() - b.cast<double>()).dot(direction) < 0;
  };
  return std::max_element(shape.mesh->positions.begin(), shape.mesh->positions.end(), is_nearer)
      ->cast<double>();
}

double overlap_of(const CollisionShape& first, const Pose& here, const CollisionShape& second,
                  const Pose& there, double enough) {
  if (second.kind == ShapeKind::plane)
    return first.kind == ShapeKind::plane ? -boundless : overlap_of(second, there, first, here);
  if (first.kind == ShapeKind::plane) {
    const Eigen::Vector3d down = -here.linear().col(2);
    return down.dot(furthest_point(second, there, down) - here.translation());
  }
  return ExpandingPolytope([&](const Eigen::Vector3d& direction) -> Eigen::Vector3d {
           return furthest_point(first, here, direction) - furthest_point(second, there, -direction);
         })
      .least_reach(enough);
}

Eigen::AlignedBox3d box_around(const CollisionShape& shape) {
  if (shape.kind == ShapeKind::plane)
    return {Eigen::Vector3d::Constant(-boundless), Eigen::Vector3d::Constant(boundless)};
  Eigen::AlignedBox3d bounds;
  for (int k = 0; k < 6; ++k)
    bounds.extend(furthest_point(shape, Eigen::Vector3d::Unit(k % 3) * (k < 3 ? 1 : -1)));
  return bounds;
}

}  // namespace daekit
