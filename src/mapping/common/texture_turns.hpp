// Maya's `rotateUV` turns the coordinates about the middle of the image, after it has repeated and shifted
// them.
#pragma once

#include <Eigen/Geometry>

namespace daekit {

/// Gives `Texture::offset` for Maya's offset, and with the negated angle the reverse.
[[nodiscard]] inline Eigen::Vector2d turned_about_middle(const Eigen::Vector2d& offset, double angle) {
  const Eigen::Vector2d middle(0.5, 0.5);
  return angle == 0 ? offset : middle + Eigen::Rotation2Dd(angle) * (offset - middle);
}

}  // namespace daekit
