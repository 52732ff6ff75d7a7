#include "formats/mjcf/mjcf_geoms.hpp"

#include <set>

#include "contact/search.hpp"
#include "formats/common/textures.hpp"
#include "formats/obj/mtl.hpp"
#include "formats/obj/obj.hpp"
#include "linkage/internal/axis_chain.hpp"
#include "linkage/internal/shape_sizes.hpp"

namespace daekit {
namespace {

/// The triangles of a widget that have this material, with texture coordinates as the texture reads them.
Mesh triangles_with(const Widget& widget, const Material* material, const Texture* texture) {
  const Mesh& whole = *widget.mesh;
  Mesh piece{.name = widget.name, .parts = {MeshPart()}};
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
        piece.texcoords.emplace_back(
            (given[corner].cast<double>().cwiseProduct(texture->repeat) + texture->offset).cast<float>());
    }
  }
  return piece;
}

/// MuJoCo refuses a mesh without area, or with fewer than four vertices. False for the first.
bool make_acceptable(Mesh& mesh) {
  if (mesh.parts.empty()) return false;
  std::vector<std::uint32_t>& corners = mesh.parts[0].triangles;
  const auto has_area = [&](std::size_t first) {
    const Eigen::Vector3f& origin = mesh.positions[corners[first]];
    return (mesh.positions[corners[first + 1]] - origin)
               .cross(mesh.positions[corners[first + 2]] - origin)
               .norm() > 1e-12F;
  };
  std::size_t first = 0;
  while (first < corners.size() && !has_area(first)) first += 3;
  if (first == corners.size()) return false;
  const std::array<std::uint32_t, 3> split{corners[first], corners[first + 1], corners[first + 2]};
  const auto is_elsewhere = [&](const Eigen::Vector3f& position) {
    return std::none_of(split.begin(), split.end(),
                        [&](std::uint32_t corner) { return mesh.positions[corner] == position; });
  };
  if (std::any_of(mesh.positions.begin(), mesh.positions.end(), is_elsewhere)) return true;
  const auto middle = static_cast<std::uint32_t>(mesh.positions.size());
  const auto add_middle = [&](auto& values) {
    if (!values.empty()) values.push_back(((values[split[0]] + values[split[1]]) / 2).eval());
  };
  add_middle(mesh.positions);
  add_middle(mesh.normals);
  add_middle(mesh.texcoords);
  corners[first + 1] = middle;
  corners.insert(corners.end(), {middle, split[1], split[2]});
  return true;
}

class GeomWriter {
 public:
  GeomWriter(MjcfModel& model, Solids& solids)
      : model_(model),
        linkage_(model.linkage),
        solids_(solids),
        baker_(model.output),
        images_(model.output) {}

  void add_visual(LinkId link, const Widget& widget) {
    const Eigen::Matrix3d linear = widget.link_from_mesh.linear();
    const bool is_rigid = linear.isUnitary(1e-9) && linear.determinant() > 0;
    const Eigen::Matrix3d baked = is_rigid ? Eigen::Matrix3d::Identity().eval() : linear;
    Pose pose(Eigen::Translation3d(widget.link_from_mesh.translation()));
    if (is_rigid) pose.linear() = linear;
    const std::vector<const Material*> materials = materials_of(widget);
    const auto [entry, fresh] = visuals_.try_emplace({mesh_variant(*widget.mesh, baked), materials});
    std::set<const Material*> done;
    for (const Material* material : materials) {
      if (!fresh || !done.insert(material).second) continue;
      const std::optional<Texture>& texture = colour_texture(*material);
      Mesh piece = triangles_with(widget, material, texture ? &*texture : nullptr);
      const bool is_textured = !piece.texcoords.empty();
      const std::string mesh = add_mesh(piece, baked);
      if (!mesh.empty()) entry->second.push_back({mesh, material_name(*material, is_textured)});
    }
    for (const VisualAssets& assets : entry->second)
      model_.place(xml::add(model_.body(link).element, "geom",
                            {{"class", "visual"}, {"mesh", assets.mesh}, {"material", assets.material}}),
                   pose);
  }

  /// False if the shape has no volume.
  bool add_collision(LinkId link, CollisionShape shape, bool moves) {
    if (shape.kind == ShapeKind::plane && moves) {
      shape.kind = ShapeKind::box;
      shape.size = Eigen::Vector3d(10, 10, 0.1) * model_.size;
      shape.link_from_shape.translate(Eigen::Vector3d(0, 0, -shape.size.z() / 2));
      model_.approximate(
          fmt::format("the plane of link {} moves, and becomes a slab", quote(linkage_.name(link))));
    }
    if (shape.kind == ShapeKind::capsule && shape.length == 0) shape.kind = ShapeKind::sphere;
    xml::Value mesh;
    if (has_mesh(shape.kind)) {
      const auto [entry, fresh] = hulls_.try_emplace(shape.mesh);
      if (fresh) {
        Mesh hull = *solids_.hull_of(shape.mesh);
        hull.name = linkage_.name(link) + "_hull";
        entry->second = add_mesh(hull, Eigen::Matrix3d::Identity());
      }
      if (entry->second.empty()) return false;
      mesh = entry->second;
    }
    xml::Element& geom = xml::add(model_.body(link).element, "geom",
                                  {{"class", "collision"},
                                   {"type", has_mesh(shape.kind) ? "mesh" : to_string(shape.kind)},
                                   {"size", geom_size(shape)},
                                   {"mesh", mesh}});
    model_.place(geom, shape.link_from_shape);
    const double friction = is_set(shape.friction) ? shape.friction : shape.static_friction;
    if (friction >= 0) geom.set_attribute("friction", number_text(friction, 6));
    return true;
  }

 private:
  /// The names of the assets that one visual geom uses.
  struct VisualAssets {
    std::string mesh;
    std::string material;
  };

  /// None for a mesh.
  [[nodiscard]] xml::Value geom_size(const CollisionShape& shape) const {
    if (shape.kind == ShapeKind::box) return model_.metres(shape.size / 2);
    if (shape.kind == ShapeKind::plane) return "0 0 1";
    if (!has_radius(shape.kind)) return {};
    const std::string radius = number_text(shape.radius * linkage_.meter);
    return has_length(shape.kind) ? radius + ' ' + number_text(shape.length / 2 * linkage_.meter) : radius;
  }

  /// The asset's name; empty if there is nothing to draw.
  std::string add_mesh(const Mesh& mesh, const Eigen::Matrix3d& linear) {
    BakedMesh copy{baker_.bake(mesh, Eigen::Affine3d(Eigen::Matrix3d(linear * linkage_.meter))), {}};
    if (!make_acceptable(copy.mesh)) return {};
    const std::string file =
        model_.output.add_file(mesh.name, ".obj", ObjWriter().text(copy, model_.output.context));
    std::string name = mesh_names_.claim(obj_name(mesh.name));
    xml::add(model_.assets, "mesh", {{"name", name}, {"file", file}, {"inertia", "shell"}});
    return name;
  }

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
    const std::optional<Texture>& given = colour_texture(material);
    const std::string texture = is_textured && given ? texture_name(*given->image) : "";
    const Eigen::Vector3d colour = texture.empty() ? plain_colour(material) : Eigen::Vector3d::Ones();
    const double glow = material.shading == Shading::constant ? 1 : unit_rgb(material.emission).maxCoeff();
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
  const Linkage& linkage_;
  Solids& solids_;
  MeshBaker baker_;
  PortableImages images_;
  UniqueNames mesh_names_;
  UniqueNames material_names_;
  UniqueNames texture_names_;
  std::map<std::pair<MeshVariant, std::vector<const Material*>>, std::vector<VisualAssets>> visuals_;
  std::map<std::shared_ptr<const Mesh>, std::string> hulls_;
  std::map<std::pair<const Material*, bool>, std::string> materials_;
  std::map<const Image*, std::string> textures_;
};

/// MuJoCo spares the two sides of a joint only if both move, and knows nothing of those of a closure.
void exclude_pairs(MjcfModel& model, Solids& solids, const std::vector<LinkId>& colliding,
                   const std::vector<bool>& moves) {
  const Linkage& linkage = model.linkage;
  ContactSearch search(linkage, solids, 1e-3 * model.size);
  std::set<std::pair<LinkId, LinkId>> pairs;
  for (const Contact& contact : search.find(world_poses(linkage)))
    pairs.emplace(contact.first, contact.second);
  for (const LinkId first : colliding) {
    for (auto second = colliding.begin(); moves[first.index] && second != colliding.end(); ++second) {
      if (search.neighbours()(first, *second)) pairs.emplace(std::minmax({first, *second}));
    }
  }
  const LinearCouplings couplings(linkage);
  const std::vector<LinkId> bodies =
      rigid_bodies(linkage, [&](JointId joint) { return couplings.is_rigid(joint); });
  for (const auto& [first, second] : pairs) {
    if (bodies[first.index] != bodies[second.index] && (moves[first.index] || moves[second.index]))
      xml::add(model.contacts, "exclude",
               {{"body1", model.body(first).name}, {"body2", model.body(second).name}});
  }
}

}  // namespace

void add_mjcf_geoms(MjcfModel& model, Solids& solids) {
  const Linkage& linkage = model.linkage;
  model.output.spare_images_of(linkage);
  const LinearCouplings couplings(linkage);
  GeomWriter writer(model, solids);
  std::vector<bool> moves(linkage.links().size());
  std::vector<LinkId> colliding;
  for (const LinkId link : linkage.depth_first()) {
    const JointId joint = linkage.parent_joint(link);
    const LinkId carrier = linkage.carrier(link);
    moves[link.index] = (carrier && moves[carrier.index]) || (joint && !couplings.is_rigid(joint));
    for (const Widget& widget : linkage.widgets(link)) writer.add_visual(link, widget);
    bool collides = false;
    for (const CollisionShape& shape : solids.shapes_of(linkage, link))
      collides = writer.add_collision(link, shape, moves[link.index]) || collides;
    if (collides) colliding.push_back(link);
  }
  if (std::find(moves.begin(), moves.end(), true) != moves.end())
    exclude_pairs(model, solids, colliding, moves);
}

}  // namespace daekit
