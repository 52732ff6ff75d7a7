// How a joint's values move its frames: the inner loop of posing and solving.
#pragma once

#include <array>
#include <daekit/linkage/joint.hpp>

#include "linkage/internal/dofs.hpp"
#include "linkage/rotation.hpp"

namespace daekit::linkage {

/// `result = left * right`, by whole columns so that it vectorises. `result` must not be `left`.
inline void compose(const Pose& left, const Pose& right, Pose& result) {
  const Eigen::Vector4d x = left.matrix().col(0);
  const Eigen::Vector4d y = left.matrix().col(1);
  const Eigen::Vector4d z = left.matrix().col(2);
  const auto column = [&](int c) { return x * right(0, c) + y * right(1, c) + z * right(2, c); };
  result.matrix().col(0) = column(0);
  result.matrix().col(1) = column(1);
  result.matrix().col(2) = column(2);
  result.matrix().col(3) = column(3) + left.matrix().col(3);
}

inline Pose compose(const Pose& left, const Pose& right) {
  Pose result;
  compose(left, right, result);
  return result;
}

/// Turns a frame about its own z axis.
inline void turn(Pose& frame, double angle) {
  const double sine = std::sin(angle);
  const double cosine = std::cos(angle);
  const Eigen::Vector4d x = frame.matrix().col(0);
  const Eigen::Vector4d y = frame.matrix().col(1);
  frame.matrix().col(0) = cosine * x + sine * y;
  frame.matrix().col(1) = cosine * y - sine * x;
}

/// The velocity of a point, then the angular velocity.
using Twist = Vector6d;

/// The middle factor of a joint's equation. Each `values` points to one number for each DoF of the type.
struct Motion {
  JointType type = JointType::general;
  bool inverted = false;

  /// Multiplies `frame` by the factor.
  void apply(const double* values, Pose& frame) const {
    if (type == JointType::revolute) {
      turn(frame, inverted ? -*values : *values);
    } else {
      apply_any(values, frame);
    }
  }
  void apply_any(const double* values, Pose& frame) const;

  /// For a unit rate of each DoF, how the frame `after` the factor moves against the one `before` it, as seen
  /// at `point`. All are in one frame of reference.
  [[nodiscard]] std::array<Twist, 6> twists(const double* values, const Pose& before, const Pose& after,
                                            const Eigen::Vector3d& point) const;
};

/// The mobility's values, one for each DoF, and then zeros.
[[nodiscard]] std::array<double, 6> values_of(const Mobility& mobility);

}  // namespace daekit::linkage
