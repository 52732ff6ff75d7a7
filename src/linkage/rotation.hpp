// Rotation vectors and their derivatives.
#pragma once

#include <Eigen/Geometry>
#include <cmath>
#include <numbers>

namespace daekit::linkage {

inline constexpr double pi = std::numbers::pi;
inline constexpr double full_turn = 2 * pi;

/// `I + a [e] + b [e]^2`, where `[e]` is the matrix of the cross product with `e`.
inline Eigen::Matrix3d cross_polynomial(const Eigen::Vector3d& e, double a, double b) {
  const double x = e.x();
  const double y = e.y();
  const double z = e.z();
  Eigen::Matrix3d m;
  m(0, 0) = 1 - b * (y * y + z * z);
  m(1, 1) = 1 - b * (x * x + z * z);
  m(2, 2) = 1 - b * (x * x + y * y);
  m(0, 1) = b * x * y - a * z;
  m(1, 0) = b * x * y + a * z;
  m(0, 2) = b * x * z + a * y;
  m(2, 0) = b * x * z - a * y;
  m(1, 2) = b * y * z - a * x;
  m(2, 1) = b * y * z + a * x;
  return m;
}

/// The matrix of a rotation vector.
Eigen::Matrix3d exp_rotation(const Eigen::Vector3d& e);
/// The rotation vector, at most pi long, of a matrix.
Eigen::Vector3d log_rotation(const Eigen::Matrix3d& rotation);
/// Turns a rate of `e` into an angular velocity in the frame in which `e` is given.
Eigen::Matrix3d exp_jacobian(const Eigen::Vector3d& e);
/// Of the rotation vectors of the same rotation as `e`, the one nearest `near`.
Eigen::Vector3d nearest_equivalent(const Eigen::Vector3d& e, const Eigen::Vector3d& near);

/// Of the angles that differ from `angle` by whole turns, the one nearest `near`.
inline double nearest_equivalent(double angle, double near) {
  return angle + full_turn * std::round((near - angle) / full_turn);
}

}  // namespace daekit::linkage
