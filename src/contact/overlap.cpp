#include "contact/overlap.hpp"

#include <numbers>

#include "linkage/internal/shape_sizes.hpp"

namespace daekit {

Eigen::Vector3d furthest_point(const CollisionShape& shape, const Eigen::Vector3d& direction) {
  const Eigen::Vector3d end(0, 0,
                            has_length(shape.kind) ? std::copysign(shape.length / 2, direction.z()) : 0);
  if (shape.kind == ShapeKind::box) return shape.size.cwiseProduct(direction.cwiseSign()) / 2;
  if (shape.kind == ShapeKind::cylinder)
    return end + shape.radius * Eigen::Vector3d(direction.x(), direction.y(), 0).normalized();
  if (!has_mesh(shape.kind)) return end + shape.radius * direction;
  const Eigen::Vector3f along = direction.cast<float>();
  const auto is_nearer = [&](const Eigen::Vector3f& a, const Eigen::Vector3f& b) {
    return a.dot(along) < b.dot(along);
  };
  return std::max_element(shape.mesh->positions.begin(), shape.mesh->positions.end(), is_nearer)
      ->cast<double>();
}

double overlap_of(const CollisionShape& first, const Pose& here, const CollisionShape& second,
                  const Pose& there, const Eigen::Vector3d& guess) {
  double least = std::numeric_limits<double>::infinity();
  Eigen::Vector3d best = Eigen::Vector3d::UnitX();
  const auto improves = [&](const Eigen::Vector3d& direction) {
    const Eigen::Vector3d along = direction / direction.norm();
    const double overlap = along.dot(here * furthest_point(first, here.linear().transpose() * along) -
                                     there * furthest_point(second, -there.linear().transpose() * along));
    if (!(overlap < least)) return false;
    least = overlap;
    best = along;
    return true;
  };
  for (const double sign : {1.0, -1.0}) {
    improves(sign * guess);
    for (int k = 0; k < 3; ++k) {
      improves(sign * here.linear().col(k));
      improves(sign * there.linear().col(k));
    }
  }
  // The tries circle the best direction by the golden angle, so that some run along any ridge.
  constexpr int most_tries = 600;
  double step = 0.2;
  for (int tries = 0; tries < most_tries && step > 1e-7; ++tries) {
    const Eigen::AngleAxisd around(tries * 2 * std::numbers::pi * std::numbers::phi, best);
    step *= improves(best + step * (around * best.unitOrthogonal())) ? 1.3 : 0.9;
  }
  return least;
}

Eigen::AlignedBox3d box_around(const CollisionShape& shape) {
  Eigen::AlignedBox3d bounds;
  for (int k = 0; k < 6; ++k)
    bounds.extend(furthest_point(shape, Eigen::Vector3d::Unit(k % 3) * (k < 3 ? 1 : -1)));
  return bounds;
}

}  // namespace daekit
