#include "linkage/motion.hpp"

namespace daekit::linkage {

void Motion::apply_any(const double* values, Pose& frame) const {
  const std::span<const Component> moved = components(type);
  const double sign = inverted ? -1 : 1;
  const std::size_t angles = has_ball(type) ? 3 : static_cast<std::size_t>(is_angle(moved.back()));
  const std::size_t slides = moved.size() - angles;
  const auto slide = [&] {
    for (std::size_t k = 0; k < slides; ++k) {
      frame.matrix().col(3) += frame.matrix().col(static_cast<int>(moved[k])) * (sign * values[k]);
    }
  };
  const double* e = values + slides;
  if (!inverted) slide();
  if (angles == 1) {
    turn(frame, sign * e[0]);
  } else if (angles == 3 && (e[0] != 0 || e[1] != 0 || e[2] != 0)) {
    const Eigen::Matrix3d r = exp_rotation({sign * e[0], sign * e[1], sign * e[2]});
    const Eigen::Vector4d x = frame.matrix().col(0);
    const Eigen::Vector4d y = frame.matrix().col(1);
    const Eigen::Vector4d z = frame.matrix().col(2);
    for (int c = 0; c < 3; ++c) frame.matrix().col(c) = x * r(0, c) + y * r(1, c) + z * r(2, c);
  }
  if (inverted) slide();
}

std::array<Twist, 6> Motion::twists(const double* values, const Pose& before, const Pose& after,
                                    const Eigen::Vector3d& point) const {
  // An inverted joint is a plain one from `after` to `before`.
  const Eigen::Matrix3d slide_axes = (inverted ? after : before).linear() * (inverted ? -1.0 : 1.0);
  const Eigen::Vector3d lever = point - (inverted ? before : after).translation();
  const std::span<const Component> moved = components(type);
  Eigen::Matrix3d turn_axes = slide_axes;
  if (has_ball(type)) turn_axes = slide_axes * exp_jacobian(Eigen::Vector3d(values + moved.size() - 3));

  std::array<Twist, 6> result;
  for (std::size_t k = 0; k < moved.size(); ++k) {
    const int axis = static_cast<int>(moved[k]) % 3;
    if (is_angle(moved[k])) {
      result[k].head<3>() = turn_axes.col(axis).cross(lever);
      result[k].tail<3>() = turn_axes.col(axis);
    } else {
      result[k].head<3>() = slide_axes.col(axis);
      result[k].tail<3>().setZero();
    }
  }
  return result;
}

std::array<double, 6> values_of(const Mobility& mobility) {
  std::array<double, 6> values{};
  std::size_t k = 0;
  for (const Dof& dof : mobility) values[k++] = dof.value;
  return values;
}

}  // namespace daekit::linkage
