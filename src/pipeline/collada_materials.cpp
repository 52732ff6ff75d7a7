#include "pipeline/collada_materials.hpp"

#include <fmt/format.h>

#include "formats/common/textures.hpp"
#include "formats/common/wording.hpp"
#include "scene/colours.hpp"

namespace daekit {
namespace {

class MaterialBaker {
 public:
  MaterialBaker(ColourSpace colours, bool is_1_4, Output& output)
      : colours_(colours), is_1_4_(is_1_4), images_(output) {}

  /// Itself, if nothing in it is baked.
  const std::shared_ptr<const Material>& baked(const std::shared_ptr<const Material>& given) {
    std::shared_ptr<const Material>& known = materials_[given.get()];
    if (known) return known;
    metals_ += has_metalness(*given) ? 1 : 0;
    Material material = *given;
    is_changed_ = false;
    bake_opacity(material);
    for (const TextureRole& role : texture_roles) {
      if (std::optional<Texture>& texture = material.*role.texture) bake_tint(*texture);
    }
    bake_occlusion(material);
    if (material.normal_texture) bake_normal_scale(*material.normal_texture);
    // Most programs take the opacity from the image of the colours.
    if (has_own_alpha(*given) && material.opacity_texture)
      material.opacity_texture->image = colour_texture(material)->image;
    if (!is_changed_) return known = given;
    return known = std::make_shared<const Material>(std::move(material));
  }

  [[nodiscard]] std::size_t metals() const { return metals_; }

 private:
  static bool has_own_alpha(const Material& material) {
    return material.opacity_texture && material.opacity_mode == OpacityMode::alpha_one &&
           colour_texture(material) && colour_texture(material)->image == material.opacity_texture->image;
  }

  std::shared_ptr<const Image> image_of(const PortableImage& made) {
    std::shared_ptr<const Image>& image = made_[&made];
    if (!image)
      image = std::make_shared<const Image>(Image{made.name, {}, {made.bytes.begin(), made.bytes.end()}});
    return image;
  }

  /// `numbers` are all that `change` depends on.
  void recode(Texture& texture, std::string_view label, const Eigen::Vector3d& numbers,
              const std::function<void(Pixels::Texel&)>& change) {
    const auto [entry, is_new] =
        recoded_.try_emplace({texture.image, fmt::format("{} {}", label, fmt::join(numbers, " "))});
    if (is_new) entry->second = images_.changed(*texture.image, label, change);
    if (!entry->second) return;
    texture.image = image_of(*entry->second);
    is_changed_ = true;
  }

  void bake_tint(Texture& texture) {
    if (texture.tint.isOnes(0)) return;
    const Eigen::Vector3d tint =
        colours_ == ColourSpace::srgb ? texture.tint.unaryExpr(&to_linear) : texture.tint;
    std::array<std::array<std::uint8_t, 256>, 3> tinted{};
    for (int level = 0; level < 256; ++level) {
      for (int part = 0; part < 3; ++part)
        tinted[part][level] = to_byte(to_srgb(tint[part] * to_linear(level / 255.0)));
    }
    recode(texture, "tinted", tint, [&](Pixels::Texel& texel) {
      for (int part = 0; part < 3; ++part) texel[part] = tinted[part][texel[part]];
    });
  }

  void bake_normal_scale(Texture& texture) {
    if (texture.strength == 1) return;
    const Eigen::Vector3d scale(texture.strength, texture.strength, 1);
    recode(texture, "scaled", scale, [&](Pixels::Texel& texel) {
      const Eigen::Vector3d given = Eigen::Array3d(texel[0], texel[1], texel[2]) / 127.5 - 1;
      const Eigen::Vector3d normal = given.cwiseProduct(scale).normalized();
      for (int part = 0; part < 3; ++part) texel[part] = to_byte((normal[part] + 1) / 2);
    });
  }

  void bake_occlusion(Material& material) {
    std::optional<Texture>& texture = material.ambient_texture;
    if (!texture || !is_set(material.roughness)) return;
    const double strength = texture->strength;
    recode(*texture, "occlusion", {strength, 0, 0}, [&](Pixels::Texel& texel) {
      texel[0] = texel[1] = texel[2] = to_byte(std::lerp(1, texel[0] / 255.0, strength));
    });
  }

  void bake_opacity(Material& material) {
    if (!material.opacity_texture) return;
    const OpacityMode mode = material.opacity_mode;
    if (is_1_4_ && (mode == OpacityMode::alpha_zero || mode == OpacityMode::rgb_one)) {
      if (const PortableImage* made = images_.opacity(material)) {
        material.opacity_texture->image = image_of(*made);
      } else {
        material.opacity_texture.reset();
      }
      material.opacity_mode = OpacityMode::alpha_one;
      material.opacity_texture_factor = 1;
      is_changed_ = true;
    } else if (material.alpha_mode == AlphaMode::mask && has_own_alpha(material)) {
      const double opacity = std::exchange(material.opacity, 1);
      const double cutoff = material.alpha_cutoff;
      is_changed_ = opacity != 1;
      const bool is_unlit = &colour_texture(material) == &material.emission_texture;
      recode(is_unlit ? *material.emission_texture : *material.diffuse_texture, "masked",
             {opacity, cutoff, 0},
             [&](Pixels::Texel& texel) { texel[3] = opacity * texel[3] / 255 < cutoff ? 0 : 255; });
    }
  }

  ColourSpace colours_;
  bool is_1_4_;
  PortableImages images_;
  bool is_changed_ = false;  ///< Of the material at hand.
  std::size_t metals_ = 0;
  std::map<const Material*, std::shared_ptr<const Material>> materials_;
  std::map<const PortableImage*, std::shared_ptr<const Image>> made_;
  std::map<std::pair<std::shared_ptr<const Image>, std::string>, const PortableImage*> recoded_;
};

}  // namespace

std::optional<Scene> with_collada_materials(const Scene& scene, bool is_1_4, Output& output) {
  MaterialBaker baker(scene.linkage.colours, is_1_4, output);
  std::optional<Scene> copy;
  for (const LinkId link : scene.linkage.links()) {
    const std::span<const Widget> widgets = scene.linkage.widgets(link);
    for (std::size_t index = 0; index < widgets.size(); ++index) {
      Widget widget = widgets[index];
      for (std::shared_ptr<const Material>& material : widget.materials) material = baker.baked(material);
      if (widget.materials == widgets[index].materials) continue;
      if (!copy) copy = scene;
      copy->linkage.replace_widget(link, index, std::move(widget));
    }
  }
  if (baker.metals() > 0) {
    output.note(
        codes::not_in_format,
        "COLLADA cannot hold the metalness or roughness map of " + grouped_count(baker.metals(), "material"),
        "Such a surface keeps its colours, and looks like plastic.");
  }
  return copy;
}

}  // namespace daekit
