#pragma once

#include "formats/output.hpp"

namespace daekit {

/// An image as a PNG or a JPEG file, which every reader of glTF and OBJ takes.
struct PortableImage {
  std::string bytes;
  bool is_jpeg = false;
};

/// Passes PNG and JPEG through and recodes other kinds as PNG. Failing that, warns and returns nothing.
[[nodiscard]] std::optional<PortableImage> portable_image(const Image& image, Output& output);

/// `value` held to [0, 1]; 0 for NaN.
[[nodiscard]] inline double unit_interval(double value) { return value > 0 ? std::min(value, 1.0) : 0.0; }

/// What a surface without lighting or texture shows: a constant material's emission, another's diffuse.
[[nodiscard]] inline Eigen::Vector3d plain_colour(const Material& material) {
  const Eigen::Vector4d& colour =
      material.shading == Shading::constant ? material.emission : material.diffuse;
  return {unit_interval(colour[0]), unit_interval(colour[1]), unit_interval(colour[2])};
}

}  // namespace daekit
