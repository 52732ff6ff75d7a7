#include "linkage/rotation.hpp"

namespace daekit::linkage {
namespace {

/// Below this angle, two terms of a Taylor series are exact to rounding.
constexpr double tiny_angle = 1e-4;

}  // namespace

Eigen::Matrix3d exp_rotation(const Eigen::Vector3d& e) {
  const double square = e.squaredNorm();
  if (square < tiny_angle * tiny_angle) return cross_polynomial(e, 1 - square / 6, 0.5 - square / 24);
  if (std::isinf(square) && e.allFinite())
    return exp_rotation(e.stableNormalized() * std::remainder((e / 2).stableNorm(), full_turn / 2) * 2);
  const double angle = std::sqrt(square);
  const double sine = std::sin(angle / 2);
  const double cosine = std::cos(angle / 2);
  return cross_polynomial(e, 2 * sine * cosine / angle, 2 * sine * sine / square);
}

Eigen::Vector3d log_rotation(const Eigen::Matrix3d& rotation) {
  const Eigen::Quaterniond q(rotation);
  const double sine = q.vec().norm();
  if (sine == 0) return Eigen::Vector3d::Zero();
  return q.vec() * ((q.w() < 0 ? -2 : 2) * std::atan2(sine, std::abs(q.w())) / sine);
}

Eigen::Matrix3d exp_jacobian(const Eigen::Vector3d& e) {
  const double square = e.squaredNorm();
  if (square < tiny_angle * tiny_angle) return cross_polynomial(e, 0.5 - square / 24, 1.0 / 6 - square / 120);
  const double angle = std::sqrt(square);
  const double sine = std::sin(angle / 2);
  const double cosine = std::cos(angle / 2);
  return cross_polynomial(e, 2 * sine * sine / square, (angle - 2 * sine * cosine) / (square * angle));
}

Eigen::Vector3d nearest_equivalent(const Eigen::Vector3d& e, const Eigen::Vector3d& near) {
  const double angle = e.norm();
  // The axis of a rotation by nearly nothing is noise, so whole turns keep the axis of `near`.
  const Eigen::Vector3d axis = angle > 1e-9 ? Eigen::Vector3d(e / angle) : near.normalized();
  return e + axis * (full_turn * std::round((near.dot(axis) - angle) / full_turn));
}

}  // namespace daekit::linkage
