#pragma once

#include <cmath>

#include "semantics/conventions.hpp"
#include "transforms/axes.hpp"

namespace daekit {

/// Takes coordinates from one unit and up axis to another.
struct Conversion {
  Conversion() = default;
  Conversion(const Convention& to, const Convention& from) {
    constexpr double same_unit = 1e-6;  // Exporters round a unit to single precision.
    if (std::abs(from.meter / to.meter - 1) > same_unit) scale = from.meter / to.meter;
    if (to.up_axis != from.up_axis) turn = turn_between(to.up_axis, from.up_axis);
  }

  [[nodiscard]] bool changes_nothing() const { return scale == 1 && turn.isIdentity(0); }
  [[nodiscard]] Eigen::Matrix3d linear() const { return scale * turn; }

  /// The same motion, with both of its frames converted. A rigid one stays rigid.
  template <class Transform>
  [[nodiscard]] Transform restated(Transform transform) const {
    if (changes_nothing()) return transform;
    transform.linear() = turn * transform.linear() * turn.transpose();
    transform.translation() = linear() * transform.translation();
    return transform;
  }

  double scale = 1;
  Eigen::Matrix3d turn = Eigen::Matrix3d::Identity();
};

}  // namespace daekit
