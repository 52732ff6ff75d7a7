// Colours, between sRGB and linear light.
#pragma once

#include <daekit/scene/scene.hpp>
#include <map>

namespace daekit {

[[nodiscard]] double to_linear(double srgb);
[[nodiscard]] double to_srgb(double linear);

/// Whether both are known, and differ.
[[nodiscard]] constexpr bool needs_conversion(ColourSpace from, ColourSpace to) {
  return from != to && from != ColourSpace::unspecified && to != ColourSpace::unspecified;
}

/// Takes widgets from the other space into one, and keeps what they share shared. The default material stays.
class ColourConverter {
 public:
  explicit ColourConverter(ColourSpace to) : convert_(to == ColourSpace::srgb ? to_srgb : to_linear) {}

  [[nodiscard]] Widget converted(Widget widget);
  [[nodiscard]] std::shared_ptr<const Mesh> converted(const std::shared_ptr<const Mesh>& mesh);

 private:
  [[nodiscard]] std::shared_ptr<const Material> converted(const std::shared_ptr<const Material>& material);

  double (*convert_)(double);
  std::map<std::shared_ptr<const Mesh>, std::shared_ptr<const Mesh>> meshes_;
  std::map<std::shared_ptr<const Material>, std::shared_ptr<const Material>> materials_;
};

/// The scene with its colours in another space. Nothing unless it `needs_conversion`.
[[nodiscard]] std::optional<Scene> with_colours(const Scene& scene, ColourSpace space);

}  // namespace daekit
