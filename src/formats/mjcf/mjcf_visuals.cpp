#include "formats/mjcf/mjcf_visuals.hpp"

#include <set>

#include "formats/common/textures.hpp"
#include "formats/obj/mtl.hpp"

namespace daekit {
namespace {

/// The triangles of a widget that have this material, with texture coordinates as the texture reads them.
Mesh triangles_with(const Widget& widget, const Material* material, const Texture* texture) {
  const Mesh& whole = *widget.mesh;
  Mesh piece{.name = widget.name, .parts = {MeshPart()}};
  const Eigen::Affine2d placement = texture ? placement_of(*texture) : Eigen::Affine2d::Identity();
  std::unordered_map<std::uint32_t, std::uint32_t> places;
  for (std::size_t part = 0; part < whole.parts.size(); ++part) {
    if (widget.materials[part].get() != material) continue;
    for (const std::uint32_t corner : whole.parts[part].triangles) {
      const auto [place, is_new] = places.try_emplace(corner, static_cast<std::uint32_t>(places.size()));
      piece.parts[0].triangles.push_back(place->second);
      if (!is_new) continue;
      piece.positions.push_back(whole.positions[corner]);
      if (!whole.normals.empty()) piece.normals.push_back(whole.normals[corner]);
      const auto& given =
          texture && texture->uses_second_texcoords ? whole.second_texcoords : whole.texcoords;
      if (texture && !given.empty())
        piece.texcoords.emplace_back((placement * given[corner].cast<double>()).cast<float>());
    }
  }
  return piece;
}

/// The one texture that MuJoCo can show.
const std::optional<Texture>& shown_texture(const Material& material) {
  return colour_texture(material) ? colour_texture(material) : material.emission_texture;
}

struct GlowingColour {
  Eigen::Vector3d colour;
  double glow = 0;
};

/// In MuJoCo a surface glows in its own colour, so that moves to the hue of the emission as far as this
/// outshines it.
GlowingColour glowing_colour(const Material& material, bool is_textured) {
  const Eigen::Vector3d lit = is_textured ? tint_of(shown_texture(material)) : plain_colour(material);
  const bool shows_emission_texture = is_textured && &shown_texture(material) == &material.emission_texture;
  if (material.shading == Shading::constant || shows_emission_texture) return {lit, 1};
  const Eigen::Vector3d emission = unit_rgb(material.emission);
  const double brightness = emission.maxCoeff();
  if (brightness == 0) return {lit, 0};
  const double share = brightness / (brightness + (1 - brightness) * lit.maxCoeff());
  const Eigen::Vector3d colour = (1 - share) * lit + share * emission / brightness;
  return {colour, std::min(1.0, brightness / colour.maxCoeff())};
}

class VisualWriter {
 public:
  VisualWriter(MjcfModel& model, MjcfMeshes& meshes)
      : model_(model), meshes_(meshes), images_(model.output) {}

  void add_visual(LinkId link, const Widget& widget) {
    const Eigen::Matrix3d linear = widget.link_from_mesh.linear();
    const bool is_rigid = linear.isUnitary(1e-9) && linear.determinant() > 0;
    const Eigen::Matrix3d baked = is_rigid ? Eigen::Matrix3d::Identity().eval() : linear;
    Pose pose(Eigen::Translation3d(widget.link_from_mesh.translation()));
    if (is_rigid) pose.linear() = linear;
    // MuJoCo shows no vertex colours, so the default material stays grey.
    std::vector<const Material*> materials;
    materials.reserve(widget.materials.size());
    for (const auto& material : widget.materials) materials.push_back(material.get());
    const auto [entry, fresh] = visuals_.try_emplace({mesh_variant(*widget.mesh, baked), materials});
    std::set<const Material*> done;
    for (const Material* material : materials) {
      if (!fresh || !done.insert(material).second) continue;
      const std::optional<Texture>& texture = shown_texture(*material);
      Mesh piece = triangles_with(widget, material, texture ? &*texture : nullptr);
      const bool is_textured = !piece.texcoords.empty();
      const std::string mesh = meshes_.add(piece, baked);
      if (!mesh.empty()) entry->second.push_back({mesh, material_name(*material, is_textured)});
    }
    for (const VisualAssets& assets : entry->second)
      model_.add_geom(link, "visual", {{"mesh", assets.mesh}, {"material", assets.material}}, pose);
  }

 private:
  /// The names of the assets that one visual geom uses.
  struct VisualAssets {
    std::string mesh;
    std::string material;
  };

  /// Empty if the image cannot be written.
  const std::string& texture_name(const Image& image) {
    const auto [entry, fresh] = textures_.try_emplace(&image);
    const PortableImage* png = fresh ? images_.png(image) : nullptr;
    if (png == nullptr) return entry->second;
    entry->second = texture_names_.claim(obj_name(png->name));
    const std::string file = model_.output.add_file(obj_name(png->name), ".png", png->bytes);
    xml::add(model_.assets, "texture", {{"name", entry->second}, {"type", "2d"}, {"file", file}});
    return entry->second;
  }

  const std::string& material_name(const Material& material, bool is_textured) {
    const auto [entry, fresh] = materials_.try_emplace({&material, is_textured});
    if (!fresh) return entry->second;
    const std::optional<Texture>& given = shown_texture(material);
    const std::string texture = is_textured && given ? texture_name(*given->image) : "";
    const auto [colour, glow] = glowing_colour(material, !texture.empty());
    const auto others =
        std::count_if(texture_roles.begin(), texture_roles.end(), [&](const TextureRole& role) {
          return material.*role.texture && &(material.*role.texture) != &given;
        });
    if (others > 0) {
      model_.output.note(codes::not_in_format,
                         fmt::format("MJCF has one texture for each material, so {} loses {} more",
                                     quote(material.name), others),
                         "Convert to .glb to keep them.");
    }
    entry->second = material_names_.claim(obj_name(material.name));
    xml::add(model_.assets, "material",
             {{"name", entry->second},
              {"rgba", rgba_text(colour, unit_interval(material.opacity))},
              {"specular", number_text(unit_rgb(material.specular).mean(), 3)},
              {"shininess", number_text(unit_interval(material.shininess / 128), 3)},
              {"emission", number_text(glow, 3)},
              {"texture", xml::only_if(!texture.empty(), texture)}});
    return entry->second;
  }

  MjcfModel& model_;
  MjcfMeshes& meshes_;
  PortableImages images_;
  UniqueNames material_names_;
  UniqueNames texture_names_;
  std::map<std::pair<MeshVariant, std::vector<const Material*>>, std::vector<VisualAssets>> visuals_;
  std::map<std::pair<const Material*, bool>, std::string> materials_;
  std::map<const Image*, std::string> textures_;
};

}  // namespace

void add_mjcf_visuals(MjcfModel& model, MjcfMeshes& meshes) {
  model.output.spare_images_of(model.linkage);
  VisualWriter writer(model, meshes);
  for (const LinkId link : model.linkage.depth_first()) {
    for (const Widget& widget : model.linkage.widgets(link)) writer.add_visual(link, widget);
  }
}

}  // namespace daekit
