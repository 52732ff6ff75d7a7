#pragma once

#include <daekit/scene/animation.hpp>
#include <span>

namespace daekit {

/// Throws std::invalid_argument if the curve's lists do not fit each other. It takes constant time.
void check_curve(const Curve& curve);

[[nodiscard]] Interpolation interpolation_after(const Curve& curve, std::size_t key);
[[nodiscard]] bool repeats(Extrapolation how);

/// Whether the way from a key to the next is a cubic.
[[nodiscard]] bool is_cubic(const Curve& curve, std::size_t key);

/// Where a time lies among the keys.
struct CurvePlace {
  std::size_t key = 0;
  double fraction = 0;  ///< Of the way to the next key. It is 0 on a step, and at the last key.
  double rounds = 0;    ///< How often the rise from the first key to the last is added.
  double beyond = 0;    ///< How far the time lies outside the keys, where the slope goes on.
};

[[nodiscard]] CurvePlace locate(const Curve& curve, double time);

/// Writes `width` values.
void evaluate_into(const Curve& curve, double time, double* values);
void evaluate_into(const Curve& curve, const CurvePlace& place, double* values);

/// The curve with its values multiplied.
[[nodiscard]] std::shared_ptr<const Curve> scaled(const std::shared_ptr<const Curve>& curve, double factor);

/// The curve of one of the values.
[[nodiscard]] std::shared_ptr<const Curve> column_of(const Curve& curve, std::size_t column);

}  // namespace daekit
