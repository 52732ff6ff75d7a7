#pragma once

#include <tuple>

#include <deque>
#include "formats/common/output.hpp"
#include "formats/common/pixels.hpp"
#include "linkage/internal/materials.hpp"

namespace daekit {

/// An image as a PNG or a JPEG file, which every reader of glTF and OBJ takes.
struct PortableImage {
  std::string name;
  std::string bytes;
  bool is_jpeg = false;
};

/// Makes the images of one output, each once. A function warns and gives null if its image cannot be made.
class PortableImages {
 public:
  explicit PortableImages(Output& output) : output_(output) {}

  /// Passes PNG and JPEG through, and recodes other kinds as PNG.
  [[nodiscard]] const PortableImage* plain(const Image& image);
  /// Recodes any image as PNG, for a reader that refuses a wrong checksum or a chunk that it does not know.
  [[nodiscard]] const PortableImage* png(const Image& image);
  /// The normal map for a bump texture: itself if it is one, and else the slopes of its heights.
  [[nodiscard]] const PortableImage* normals(const Image& bump);
  /// The material's opacity texture, in all four channels.
  [[nodiscard]] const PortableImage* opacity(const Material& material);

  /// The image with `change` applied to each texel. It is made afresh, with `label` after its name. Null,
  /// without a warning, if no texel changes.
  [[nodiscard]] const PortableImage* changed(const Image& image, std::string_view label,
                                             const std::function<void(Pixels::Texel&)>& change);

  struct Covered {
    const PortableImage* image = nullptr;
    AlphaMode alpha_mode = AlphaMode::opaque;
  };
  /// `colours`, or else white, with the material's opacity texture for its alpha.
  [[nodiscard]] Covered with_opacity(const Image* colours, const Material& material);

 private:
  using OpacityKey = std::tuple<const Image*, OpacityMode, double>;

  void refuse(const Image& image, std::string_view reason);
  /// Counts pixels that are about to be held. False, with a warning, if they are too many.
  bool admit(const Image& image, PixelSize size);
  std::optional<Pixels> decode(const Image& image);
  std::optional<Pixels> decode_opacity(const Material& material);
  const PortableImage* keep(std::string name, const Pixels& pixels);

  Output& output_;
  std::deque<PortableImage> made_;
  std::int64_t pixels_ = 0;
  std::map<const Image*, const PortableImage*> plain_;
  std::map<const Image*, const PortableImage*> pngs_;
  std::map<const Image*, const PortableImage*> normals_;
  std::map<OpacityKey, const PortableImage*> opacities_;
  std::map<std::pair<const Image*, OpacityKey>, Covered> covered_;
};

/// `value` held to [0, 1]; 0 for NaN.
[[nodiscard]] inline double unit_interval(double value) { return value > 0 ? std::min(value, 1.0) : 0.0; }

[[nodiscard]] inline std::uint8_t to_byte(double value) {
  return static_cast<std::uint8_t>(std::lround(255 * unit_interval(value)));
}

[[nodiscard]] inline Eigen::Vector3d unit_rgb(const Eigen::Vector4d& colour) {
  return {unit_interval(colour[0]), unit_interval(colour[1]), unit_interval(colour[2])};
}

/// White if there is no texture.
[[nodiscard]] inline Eigen::Vector3d tint_of(const std::optional<Texture>& texture) {
  return texture ? unit_rgb(texture->tint.homogeneous()) : Eigen::Vector3d::Ones();
}

/// What a surface without lighting or texture shows: a constant material's emission, another's diffuse.
[[nodiscard]] inline Eigen::Vector3d plain_colour(const Material& material) {
  if (material.shading != Shading::constant) return unit_rgb(material.diffuse);
  return material.emission_texture ? tint_of(material.emission_texture) : unit_rgb(material.emission);
}

/// The texture that takes the place of `plain_colour`.
[[nodiscard]] inline const std::optional<Texture>& colour_texture(const Material& material) {
  const bool unlit = material.shading == Shading::constant;
  return unlit && material.emission_texture ? material.emission_texture : material.diffuse_texture;
}

/// The texture by which a lit material's emission is multiplied, with that emission. A plain emission shines
/// through the diffuse texture, as in OpenGL's fixed pipeline, and so does not wash it out. That of a
/// material with a roughness adds to it, as in glTF.
[[nodiscard]] inline std::pair<const std::optional<Texture>&, Eigen::Vector3d> glow_of(
    const Material& material) {
  if (material.emission_texture) return {material.emission_texture, tint_of(material.emission_texture)};
  const Eigen::Vector3d emission = unit_rgb(material.emission);
  return {
      emission.isZero(0) || is_set(material.roughness) ? material.emission_texture : material.diffuse_texture,
      emission};
}

}  // namespace daekit
