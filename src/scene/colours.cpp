#include "scene/colours.hpp"

#include <cmath>

#include "linkage/internal/materials.hpp"

namespace daekit {

double to_linear(double srgb) {
  if (srgb == 1) return 1;  // The formulas miss it by rounding.
  return srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4);
}

double to_srgb(double linear) {
  if (linear == 1) return 1;
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

std::shared_ptr<const Mesh> ColourConverter::converted(const std::shared_ptr<const Mesh>& mesh) {
  if (mesh->colours.empty()) return mesh;
  std::shared_ptr<const Mesh>& known = meshes_[mesh];
  if (known) return known;
  Mesh copy = *mesh;
  for (Eigen::Vector4f& colour : copy.colours)
    colour.head<3>() = colour.head<3>().cast<double>().unaryExpr(convert_).cast<float>();
  return known = std::make_shared<const Mesh>(std::move(copy));
}

std::shared_ptr<const Material> ColourConverter::converted(const std::shared_ptr<const Material>& material) {
  if (material == default_material()) return material;
  std::shared_ptr<const Material>& known = materials_[material];
  if (known) return known;
  Material copy = *material;
  for (Eigen::Vector4d* colour : {&copy.emission, &copy.ambient, &copy.diffuse, &copy.specular})
    colour->head<3>() = colour->head<3>().unaryExpr(convert_);
  for (const TextureRole& role : texture_roles) {
    if (std::optional<Texture>& texture = copy.*role.texture)
      texture->tint = texture->tint.unaryExpr(convert_);
  }
  return known = std::make_shared<const Material>(std::move(copy));
}

Widget ColourConverter::converted(Widget widget) {
  widget.mesh = converted(widget.mesh);
  for (std::shared_ptr<const Material>& material : widget.materials) material = converted(material);
  return widget;
}

std::optional<Scene> with_colours(const Scene& scene, ColourSpace space) {
  if (!needs_conversion(scene.linkage.colours, space)) return std::nullopt;
  std::optional<Scene> copy = scene;
  copy->linkage.colours = space;
  ColourConverter converter(space);
  for (const LinkId link : scene.linkage.links()) {
    for (std::size_t index = 0; const Widget& widget : scene.linkage.widgets(link))
      copy->linkage.replace_widget(link, index++, converter.converted(widget));
  }
  for (SceneNode& node : copy->nodes) {
    for (Shape& shape : node.shapes) shape.mesh = converter.converted(shape.mesh);
  }
  return copy;
}

}  // namespace daekit
