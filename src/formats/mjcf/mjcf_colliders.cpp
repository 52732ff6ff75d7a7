#include "formats/mjcf/mjcf_colliders.hpp"

#include <set>

#include "contact/interior.hpp"
#include "contact/overlap.hpp"
#include "formats/robots/findings.hpp"
#include "formats/robots/stance.hpp"
#include "linkage/internal/shape_sizes.hpp"

namespace daekit {
namespace {

class HullMaker {
 public:
  HullMaker(const Linkage& linkage, Solids& solids, Output& output)
      : linkage_(linkage), solids_(solids), output_(output) {}

  void add_hulls(LinkId link, CollisionShape shape, std::vector<CollisionShape>& hulls) {
    const bool is_surface = std::exchange(shape.kind, ShapeKind::hull) == ShapeKind::mesh;
    const std::shared_ptr<const Mesh> whole = shape.mesh;
    const std::size_t before = hulls.size();
    for (const std::shared_ptr<const Mesh>& piece :
         is_surface ? solids_.pieces_of(whole) : std::vector{whole}) {
      output_.context.check_stop();
      shape.mesh = solids_.hull_of(piece);
      if (has_extent(shape)) hulls.push_back(shape);
    }
    if (hulls.size() == before)
      output_.report(codes::mjcf_approximation, describe_empty_shape(linkage_, link));
    if (is_surface && checked_.insert(whole).second) report_hollow(link, whole);
  }

 private:
  void report_hollow(LinkId link, const std::shared_ptr<const Mesh>& mesh) {
    std::vector<const Mesh*> hulls;
    for (const std::shared_ptr<const Mesh>& piece : solids_.pieces_of(mesh))
      hulls.push_back(solids_.hull_of(piece).get());
    const double share = hollow_share(*mesh, hulls);
    if (share < 0.5) return;
    output_.report(codes::hollow_filled,
                   fmt::format("the mesh {} of link {} collides as its hull, of which {:.0f}% is hollow",
                               quote(mesh->name), quote(linkage_.name(link)), 100 * share));
  }

  const Linkage& linkage_;
  Solids& solids_;
  Output& output_;
  std::set<std::shared_ptr<const Mesh>> checked_;
};

/// None for a mesh.
xml::Value geom_size(const MjcfModel& model, const CollisionShape& shape) {
  if (shape.kind == ShapeKind::box) return model.metres(shape.size / 2);
  if (shape.kind == ShapeKind::plane) return "0 0 1";
  if (!has_radius(shape.kind)) return {};
  const double meter = model.linkage.meter;
  const std::string radius = number_text(shape.radius * meter);
  return has_length(shape.kind) ? radius + ' ' + number_text(shape.length / 2 * meter) : radius;
}

}  // namespace

Colliders convex_colliders(const Linkage& linkage, double size, Solids& solids, Output& output) {
  Colliders colliders = colliders_of(linkage, solids, note_meshes_as_shapes(linkage, output));
  const std::vector<bool> moves = moving_links(linkage);
  HullMaker maker(linkage, solids, output);
  for (const LinkId link : linkage.links()) {
    std::vector<CollisionShape>& convex = colliders[link.index];
    for (CollisionShape& shape : std::exchange(convex, {})) {
      if (shape.kind == ShapeKind::plane && moves[link.index]) {
        shape.kind = ShapeKind::box;
        shape.size = Eigen::Vector3d(10, 10, 0.1) * size;
        shape.link_from_shape.translate(Eigen::Vector3d(0, 0, -shape.size.z() / 2));
        output.report(codes::mjcf_approximation, fmt::format("the plane of link {} moves, and becomes a slab",
                                                             quote(linkage.name(link))));
      }
      if (shape.kind == ShapeKind::capsule && shape.length == 0) shape.kind = ShapeKind::sphere;
      has_mesh(shape.kind) ? maker.add_hulls(link, shape, convex) : convex.push_back(shape);
    }
  }
  return colliders;
}

std::optional<double> moving_size(const Linkage& linkage, const Colliders& colliders) {
  const Poses poses = world_poses(linkage);
  const std::vector<bool> moves = moving_links(linkage);
  Eigen::AlignedBox3d bounds;
  for (const LinkId link : linkage.links()) {
    if (!moves[link.index]) continue;
    for (const CollisionShape& shape : colliders[link.index])
      bounds.extend(moved_box(box_around(shape), poses[link] * shape.link_from_shape));
  }
  return bounds.isEmpty() ? std::nullopt : std::optional(bounds.diagonal().norm());
}

void add_mjcf_colliders(MjcfModel& model, const Colliders& colliders, MjcfMeshes& meshes) {
  const Linkage& linkage = model.linkage;
  std::map<std::shared_ptr<const Mesh>, std::string> assets;
  for (const LinkId link : linkage.depth_first()) {
    for (const CollisionShape& shape : colliders[link.index]) {
      const bool is_hull = has_mesh(shape.kind);
      const auto [asset, is_new] = assets.try_emplace(shape.mesh);
      if (is_hull && is_new) {
        Mesh hull = *shape.mesh;
        hull.name = linkage.name(link) + "_hull";
        asset->second = meshes.add(hull, Eigen::Matrix3d::Identity());
      }
      if (is_hull && asset->second.empty()) {
        model.approximate(describe_empty_shape(linkage, link));
        continue;
      }
      const double friction = is_set(shape.friction) ? shape.friction : shape.static_friction;
      model.add_geom(link, "collision",
                     {{"type", is_hull ? "mesh" : to_string(shape.kind)},
                      {"size", geom_size(model, shape)},
                      {"mesh", xml::only_if(is_hull, asset->second)},
                      {"friction", xml::only_if(friction >= 0, number_text(friction, 6))}},
                     shape.link_from_shape);
    }
  }
}

void add_mjcf_floor(MjcfModel& model, const Colliders& colliders) {
  const Linkage& linkage = model.linkage;
  const Eigen::Vector3d up = up_of(linkage);
  const double lowest = lowest_height(model.poses, colliders, linkage.depth_first(), up);
  const double height = lowest < -1e-9 * model.size ? lowest : 0;
  const std::string name = model.class_name + "_floor";
  xml::add(model.assets, "texture",
           {{"name", name},
            {"type", "2d"},
            {"builtin", "checker"},
            {"width", 256},
            {"height", 256},
            {"rgb1", "0.55 0.57 0.6"},
            {"rgb2", "0.65 0.67 0.7"}});
  xml::add(model.assets, "material",
           {{"name", name}, {"texture", name}, {"texuniform", "true"}, {"texrepeat", "4 4"}});
  model.place(xml::add(model.world.element, "geom",
                       {{"name", model.geom_names.claim("floor")},
                        {"type", "plane"},
                        {"size", "0 0 1"},
                        {"material", name}}),
              model.in_body({}, Eigen::Translation3d(height * up) * z_along(up)));
  const Eigen::Vector3d to_light =
      model.turn.linear() * (z_along(up).linear() * Eigen::Vector3d(0.4, -0.4, 1));
  xml::add(model.world.element, "light",
           {{"directional", "true"},
            {"pos", model.metres(2 * model.size * to_light)},
            {"dir", number_list(-to_light)}});
}

}  // namespace daekit
