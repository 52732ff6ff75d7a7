// Where glTF and COLLADA say one thing in two ways. Each rule stands beside its inverse.
#pragma once

#include <algorithm>
#include <cmath>
#include <daekit/linkage/mesh.hpp>
#include <numbers>

namespace daekit::gltf {

/// The roughness whose highlight is as wide as that of a Blinn-Phong exponent.
[[nodiscard]] inline double roughness_for(double shininess) { return std::pow(2 / (shininess + 2), 0.25); }
/// A mirror would have no finite exponent, so it counts as a little rough.
[[nodiscard]] inline double shininess_for(double roughness) {
  return 2 / std::pow(std::clamp(roughness, 0.1, 1.0), 4) - 2;
}

/// The specular grey whose highlight is as bright as that of glTF's usual surface, which reflects 4%.
[[nodiscard]] inline double usual_specular(double shininess) {
  return std::min(0.04 * (shininess + 2) / 8, 1.0);
}

/// glTF's v runs from the top of the image. So the offset in `KHR_texture_transform` is this for a texture's
/// own, and the other way round.
[[nodiscard]] inline Eigen::Vector2d flipped_offset(const Texture& texture, bool to_gltf) {
  const double height = texture.repeat.y();
  return {texture.offset.x() + (to_gltf ? -height : height) * std::sin(texture.rotation),
          1 - height * std::cos(texture.rotation) - texture.offset.y()};
}

/// A light of 1 shows a surface that faces it in its own colour. In glTF that takes this many lux.
inline constexpr double lux_of_white = std::numbers::pi;

/// The two kinds of spot light agree on the angle at which this share of the light is left. glTF's fades with
/// the square of the way from the inner cone's cosine to the outer one's.
inline constexpr double spot_share = 0.9;

[[nodiscard]] inline double inner_cone_for(double exponent, double outer) {
  const double edge = std::cos(outer);
  const double bright = exponent > 0 ? std::pow(spot_share, 1 / exponent) : 0;
  return std::min(std::acos(std::clamp(edge + (bright - edge) / std::sqrt(spot_share), 0.0, 1.0)),
                  0.99 * outer);
}
[[nodiscard]] inline double falloff_exponent_for(double inner, double outer) {
  const double bright = std::lerp(std::cos(outer), std::cos(inner), std::sqrt(spot_share));
  return bright > 0 && bright < 1 ? std::log(spot_share) / std::log(bright) : 0;
}

}  // namespace daekit::gltf
