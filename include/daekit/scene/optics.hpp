// Cameras and lights. Each rides on a link, and points along the -z axis of its own frame, with y up.
#pragma once

#include <daekit/linkage/basics.hpp>

namespace daekit {

/// As in COLLADA, two of `horizontal`, `vertical` and `aspect_ratio` give the third, and with only one the
/// window decides.
struct Camera {
  std::string name;
  LinkId link;
  Pose link_from_camera = Pose::Identity();
  bool orthographic = false;
  double horizontal = unset;  ///< The whole angle of view, or half of an orthographic view's width.
  double vertical = unset;
  double aspect_ratio = unset;  ///< Width over height.
  double znear = 0.1;
  double zfar = 1000;
  SourceElementPtr source_element{};
};

enum class LightType : std::uint8_t { ambient, directional, point, spot };

struct Light {
  std::string name;
  LinkId link;
  Pose link_from_light = Pose::Identity();
  LightType type = LightType::point;
  Eigen::Vector3d colour{1, 1, 1};  ///< Linear RGB, which may pass 1.
  /// At a distance d, a point or spot light is divided by the dot product of this with (1, d, d * d).
  Eigen::Vector3d attenuation{1, 0, 0};
  double cone = EIGEN_PI;  ///< The whole angle of a spot light.
  double falloff_exponent = 0;
  SourceElementPtr source_element{};
};

}  // namespace daekit
