// What the readers and the writers of materials share.
#pragma once

#include <algorithm>
#include <array>
#include <daekit/linkage/mesh.hpp>
#include <string_view>
#include <unordered_map>

namespace daekit {

[[nodiscard]] inline std::string_view bytes_of(const Image& image) {
  return {reinterpret_cast<const char*>(image.bytes.data()), image.bytes.size()};
}

/// Makes one Image of all that have the same bytes: the first.
class SharedImages {
 public:
  [[nodiscard]] std::shared_ptr<const Image> share(const std::shared_ptr<const Image>& image) {
    return image->bytes.empty() ? image : by_bytes_.try_emplace(bytes_of(*image), image).first->second;
  }

 private:
  std::unordered_map<std::string_view, std::shared_ptr<const Image>> by_bytes_;
};

struct TextureRole {
  std::optional<Texture> Material::*texture;
  std::string_view name;
};

/// The one that shows most comes first.
inline constexpr std::array<TextureRole, 8> texture_roles{
    {{&Material::diffuse_texture, "diffuse"},
     {&Material::emission_texture, "emission"},
     {&Material::opacity_texture, "opacity"},
     {&Material::normal_texture, "normal"},
     {&Material::bump_texture, "bump"},
     {&Material::specular_texture, "specular"},
     {&Material::ambient_texture, "ambient"},
     {&Material::metallic_roughness_texture, "metallic_roughness"}}};

[[nodiscard]] inline bool has_texture(const Material& material) {
  return std::any_of(texture_roles.begin(), texture_roles.end(),
                     [&](const TextureRole& role) { return (material.*role.texture).has_value(); });
}

/// Whether it has what only glTF holds.
[[nodiscard]] inline bool has_metalness(const Material& material) {
  return material.metallic > 0 || material.metallic_roughness_texture;
}

/// From a mesh's texture coordinates to the image's.
[[nodiscard]] inline Eigen::Affine2d placement_of(const Texture& texture) {
  return Eigen::Translation2d(texture.offset) * Eigen::Rotation2Dd(texture.rotation) *
         Eigen::Scaling(texture.repeat);
}

[[nodiscard]] inline bool is_placed(const Texture& texture) {
  return !placement_of(texture).matrix().isIdentity(0);
}

/// What a writer shows on a part of the widget. Beside vertex colours, the default material is white.
[[nodiscard]] inline const Material& shown_material(const Widget& widget, std::size_t part) {
  static const Material white{.diffuse = Eigen::Vector4d::Ones()};
  const std::shared_ptr<const Material>& own = widget.materials[part];
  return own == default_material() && !widget.mesh->colours.empty() ? white : *own;
}

/// COLLADA's names, in the order of OpacityMode.
inline constexpr std::array<std::string_view, 4> opacity_mode_names{"A_ONE", "A_ZERO", "RGB_ONE", "RGB_ZERO"};

[[nodiscard]] inline bool is_opaque_at_zero(OpacityMode mode) {
  return mode == OpacityMode::alpha_zero || mode == OpacityMode::rgb_zero;
}

/// The blend equations of COLLADA's "Determining Transparency".
[[nodiscard]] inline double opacity_of(const Eigen::Vector4d& rgba, OpacityMode mode, double factor) {
  const bool by_alpha = mode == OpacityMode::alpha_one || mode == OpacityMode::alpha_zero;
  const double amount = by_alpha ? rgba.w() : 0.212671 * rgba.x() + 0.715160 * rgba.y() + 0.072169 * rgba.z();
  const double opacity = is_opaque_at_zero(mode) ? 1 - amount * factor : amount * factor;
  return opacity > 0 ? std::min(opacity, 1.0) : 0.0;
}

}  // namespace daekit
