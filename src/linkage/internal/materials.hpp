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
inline constexpr std::array<TextureRole, 7> texture_roles{{{&Material::diffuse_texture, "diffuse"},
                                                           {&Material::emission_texture, "emission"},
                                                           {&Material::opacity_texture, "opacity"},
                                                           {&Material::normal_texture, "normal"},
                                                           {&Material::bump_texture, "bump"},
                                                           {&Material::specular_texture, "specular"},
                                                           {&Material::ambient_texture, "ambient"}}};

[[nodiscard]] inline bool has_texture(const Material& material) {
  return std::any_of(texture_roles.begin(), texture_roles.end(),
                     [&](const TextureRole& role) { return (material.*role.texture).has_value(); });
}

[[nodiscard]] inline bool is_shifted_or_repeated(const Texture& texture) {
  return !texture.repeat.isOnes(0) || !texture.offset.isZero(0);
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
