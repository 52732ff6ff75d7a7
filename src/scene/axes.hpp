#pragma once

#include <daekit/linkage/model.hpp>

#include "transforms/axes.hpp"

namespace daekit {

[[nodiscard]] inline Eigen::Matrix3d turn_between(UpAxis to, UpAxis from) {
  const auto letter = [](UpAxis up) { return up == UpAxis::x ? 'X' : up == UpAxis::z ? 'Z' : 'Y'; };
  return turn_between(letter(to), letter(from));
}

}  // namespace daekit
