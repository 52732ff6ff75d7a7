#include <random>

#include "contact/hull.hpp"
#include "contact/interior.hpp"
#include "contact/overlap.hpp"
#include "test/support/catch.hpp"

namespace daekit {
namespace {

Pose placed(const Eigen::Vector3d& position, const Eigen::Vector3d& rotation = Eigen::Vector3d::Zero()) {
  return to_pose((Vector6d() << position, rotation).finished());
}

/// Of two boxes, by the fifteen axes that can separate them.
double overlap_by_axes(const CollisionShape& first, const CollisionShape& second, const Pose& there) {
  std::vector<Eigen::Vector3d> axes;
  for (int k = 0; k < 3; ++k) {
    axes.emplace_back(Eigen::Vector3d::Unit(k));
    axes.emplace_back(there.linear().col(k));
    for (int other = 0; other < 3; ++other)
      axes.emplace_back(Eigen::Vector3d::Unit(k).cross(there.linear().col(other)).normalized());
  }
  double least = std::numeric_limits<double>::infinity();
  for (const Eigen::Vector3d& axis : axes) {
    const double reach =
        axis.cwiseAbs().dot(first.size) + (there.linear().transpose() * axis).cwiseAbs().dot(second.size);
    least = std::min(least, reach / 2 - std::abs(axis.dot(there.translation())));
  }
  return least;
}

}  // namespace

TEST_CASE("the depth of a capsule on the edge of a box is the least, and no local minimum") {
  const CollisionShape box{.size = {1, 1, 1}};
  const CollisionShape capsule{.kind = ShapeKind::capsule, .radius = 0.5, .length = 1};
  const double depth =
      overlap_of(box, Pose::Identity(), capsule, placed({0, 0.75, 0.75}, {0, EIGEN_PI / 2, 0}));
  CHECK(std::abs(depth - (0.5 - std::hypot(0.25, 0.25))) < 1e-7);
}

TEST_CASE("depths agree with closed forms at random poses") {
  std::mt19937 dice(7);
  std::uniform_real_distribution<double> unit(-1, 1);
  const auto vector = [&]() -> Eigen::Vector3d { return {unit(dice), unit(dice), unit(dice)}; };
  int overlaps = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const CollisionShape first{.size = vector().array() + 1.1};
    const CollisionShape second{.size = vector().array() + 1.1};
    const Eigen::Vector3d position = vector();
    const Pose there = placed(position, 2 * vector());
    const double wanted = overlap_by_axes(first, second, there);
    const double depth = overlap_of(first, Pose::Identity(), second, there);
    overlaps += wanted > 0 ? 1 : 0;
    CHECK((wanted > 0 ? std::abs(depth - wanted) < 1e-8 : depth < 0));

    const CollisionShape ball{.kind = ShapeKind::sphere, .radius = 0.9};
    const Eigen::Vector3d beyond = position.cwiseAbs() - first.size / 2;
    const double distance = beyond.cwiseMax(0).norm() + std::min(0.0, beyond.maxCoeff());
    if (distance < 0.9 && trial % 10 == 0)
      CHECK(std::abs(overlap_of(first, Pose::Identity(), ball, there) - (0.9 - distance)) < 1e-6);
  }
  CHECK(overlaps > 30);
}

}  // namespace daekit

TEST_CASE("a fine hull holds what is inside it, and nothing else") {
  const daekit::Mesh ball = daekit::convex_hull(*daekit::sphere_mesh(1, 400));
  const auto small_ball_at = [](const Eigen::Vector3d& centre) {
    return daekit::transformed(*daekit::sphere_mesh(0.1), Eigen::Affine3d(Eigen::Translation3d(centre)));
  };
  CHECK(daekit::hull_holds(ball, small_ball_at({0.5, 0.5, 0.5})));
  CHECK(!daekit::hull_holds(ball, small_ball_at({0.55, 0.55, 0.55})));
  CHECK(!daekit::hull_holds(ball, small_ball_at({5, 0, 0})));
}
