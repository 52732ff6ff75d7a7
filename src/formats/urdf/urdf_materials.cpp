#include "formats/urdf/urdf_materials.hpp"

#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/rules.hpp"
#include "formats/urdf/urdf_values.hpp"

namespace daekit {
namespace {

bool defines_material(const xml::Element& material) {
  return urdf_child(material, "color") || urdf_child(material, "texture");
}

/// Null unless it names a file.
const xml::Element* texture_element(const xml::Element& material) {
  const xml::Element* texture = urdf_child(material, "texture");
  return texture && !trim(texture->attribute("filename")).empty() ? texture : nullptr;
}

}  // namespace

UrdfMaterials::UrdfMaterials(const UrdfSource& source, Reporter& reporter)
    : source_(source), reporter_(reporter) {
  if (!source.geometry) return;
  const auto define = [&](const xml::Element* material) {
    if (!material || !defines_material(*material)) return true;
    all_.push_back(material);
    const std::string_view name = material->attribute("name");
    return name.empty() || definitions_.emplace(name, material).second;
  };
  for (const xml::Element* material : urdf_children(source.robot, "material")) {
    if (!define(material))
      reporter.add(
          source.policy.of_clear_intent, codes::invalid_urdf, *material,
          "there is already a material named " + quote(material->attribute("name")) + "; the first is used");
  }
  for (const xml::Element* link : urdf_children(source.robot, "link")) {
    for (const xml::Element* visual : urdf_children(*link, "visual")) define(urdf_child(*visual, "material"));
  }
}

Material UrdfMaterials::coloured(const xml::Element& definition, Severity of_faults) {
  const std::string_view name = definition.attribute("name");
  Material material{.name = std::string(name.empty() ? "material" : name)};
  if (const xml::Element* colour = urdf_child(definition, "color")) {
    const Eigen::Vector4d rgba = UrdfValues(source_, of_faults, "colour", reporter_).rgba(*colour);
    material.diffuse = {rgba[0], rgba[1], rgba[2], 1};
    material.opacity = rgba[3];
  }
  return material;
}

std::shared_ptr<const Material> UrdfMaterials::of_visual(const xml::Element& visual, bool has_texcoords) {
  const xml::Element* own = urdf_child(visual, "material");
  if (!own) return default_material();
  const std::string_view name = own->attribute("name");
  const xml::Element& definition = name.empty() ? *own : *definitions_.emplace(name, own).first->second;
  std::shared_ptr<const Material>& plain = plain_[&definition];
  if (!plain && !defines_material(definition)) {
    reporter_.add(Severity::warning, codes::unbound_material, *own,
                  "the material " + quote(name) + " is defined nowhere; a default is used",
                  "Give it a <color>, here or in a <material> of the <robot>.");
    plain = default_material();
  }
  if (!plain) plain = std::make_shared<const Material>(coloured(definition, source_.policy.of_missing_data));
  const xml::Element* texture = texture_element(definition);
  if (!texture) return plain;
  if (!has_texcoords) {
    if (untextured_.insert(&definition).second)
      reporter_.add(
          Severity::warning, codes::unbound_texcoord, *own,
          "the mesh of " + urdf_label(visual) + " has no texture coordinates; its texture is left out",
          "Use a COLLADA or OBJ mesh that has them. STL has none.");
    return plain;
  }
  std::shared_ptr<const Material>& textured = textured_[&definition];
  if (!textured) {
    Material material = *plain;
    if (auto image = source_.images(*texture)) material.diffuse_texture = Texture{std::move(image)};
    textured = material.diffuse_texture ? std::make_shared<const Material>(std::move(material)) : plain;
  }
  return textured;
}

void UrdfMaterials::check_unused() {
  for (const xml::Element* material : all_) {
    if (!plain_.contains(material)) std::ignore = coloured(*material, source_.policy.of_clear_intent);
    const xml::Element* texture = texture_element(*material);
    if (source_.lint && texture && !textured_.contains(material)) source_.images(*texture);
  }
}

}  // namespace daekit
