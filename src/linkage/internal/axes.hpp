#pragma once

#include <daekit/linkage/model.hpp>

namespace daekit {

/// The rotation that takes coordinates with one up axis to another, so that COLLADA's right, up and in
/// directions stay what they are.
[[nodiscard]] inline Eigen::Matrix3d turn_between(UpAxis to, UpAxis from) {
  const auto view_axes = [](UpAxis up) {
    Eigen::Matrix3d axes = Eigen::Matrix3d::Identity();
    if (up == UpAxis::x) axes << 0, 1, 0, -1, 0, 0, 0, 0, 1;
    if (up == UpAxis::z) axes << 1, 0, 0, 0, 0, -1, 0, 1, 0;
    return axes;
  };
  return view_axes(to) * view_axes(from).transpose();
}

}  // namespace daekit
