#pragma once

#include <Eigen/Core>

namespace daekit {

/// The rotation that takes coordinates with one up axis, 'X', 'Y' or 'Z', to another, so that COLLADA's
/// right, up and in directions stay what they are.
[[nodiscard]] inline Eigen::Matrix3d turn_between(char to, char from) {
  const auto view_axes = [](char up) {
    Eigen::Matrix3d axes = Eigen::Matrix3d::Identity();
    if (up == 'X') axes << 0, 1, 0, -1, 0, 0, 0, 0, 1;
    if (up == 'Z') axes << 1, 0, 0, 0, 0, -1, 0, 1, 0;
    return axes;
  };
  return view_axes(to) * view_axes(from).transpose();
}

}  // namespace daekit
