#include "formats/urdf/urdf_link_writer.hpp"

#include <fmt/format.h>

#include "contact/hull.hpp"
#include "formats/common/textures.hpp"
#include "formats/robots/findings.hpp"
#include "linkage/internal/axis_chain.hpp"
#include "linkage/internal/inertia.hpp"
#include "linkage/internal/shape_sizes.hpp"
#include "support/text.hpp"

namespace daekit {

void add_urdf_origin(xml::Element& parent, const Pose& pose, double meter) {
  xml::add(parent, "origin",
           {{"xyz", number_list(pose.translation() * meter)},
            {"rpy", number_list(roll_pitch_yaw(pose.linear()))}});
}

UrdfLinkWriter::UrdfLinkWriter(const Linkage& linkage, Solids& solids, Output& output)
    : linkage_(linkage),
      solids_(solids),
      output_(output),
      baker_(output),
      obj_(linkage, output),
      by_meshes_(note_meshes_as_shapes(linkage, output)) {}

void UrdfLinkWriter::fill(xml::Element& element, LinkId link) {
  if (const auto& mass = linkage_[link].mass_properties) add_urdf_inertial(element, *mass, linkage_.meter);
  for (const Widget& widget : linkage_.widgets(link)) {
    const bool collides = by_meshes_ && count_triangles(*widget.mesh) > 0;
    const bool needs_hull = collides && is_too_flat(widget.mesh);
    add_visual(element, widget, collides && !needs_hull);
    if (needs_hull)
      add_collision(
          element, solids_.transformed({.kind = ShapeKind::hull, .mesh = widget.mesh}, widget.link_from_mesh),
          link);
  }
  for (CollisionShape shape : linkage_.shapes(link)) {
    if (shape.kind == ShapeKind::mesh && is_too_flat(shape.mesh)) {
      shape.kind = ShapeKind::hull;
      output_.report(
          codes::urdf_approximation,
          fmt::format("a flat collision mesh of link {} becomes its hull", quote(linkage_.name(link))));
    }
    add_collision(element, shape, link);
  }
}

bool UrdfLinkWriter::is_too_flat(const std::shared_ptr<const Mesh>& mesh) {
  const auto [entry, fresh] = flat_.try_emplace(mesh);
  if (fresh) entry->second = is_flat(*mesh);
  return entry->second;
}

void add_urdf_inertial(xml::Element& link, const MassProperties& body, double meter) {
  const Eigen::Matrix3d inertia = body.inertia.value_or(Eigen::Matrix3d::Zero()) * meter * meter;
  xml::Element& inertial = link.add_child("inertial");
  add_urdf_origin(inertial, Pose(Eigen::Translation3d(body.com)), meter);
  xml::add(inertial, "mass", {{"value", number_text(body.mass.value_or(0))}});
  xml::add(inertial, "inertia",
           {{"ixx", number_text(inertia(0, 0))},
            {"ixy", number_text(inertia(0, 1))},
            {"ixz", number_text(inertia(0, 2))},
            {"iyy", number_text(inertia(1, 1))},
            {"iyz", number_text(inertia(1, 2))},
            {"izz", number_text(inertia(2, 2))}});
}

void UrdfLinkWriter::add_geometry(xml::Element& owner, const Pose& pose, std::string_view shape,
                                  xml::Attributes attributes) const {
  add_urdf_origin(owner, pose, linkage_.meter);
  xml::add(owner.add_child("geometry"), shape, attributes);
}

void UrdfLinkWriter::add_collision(xml::Element& element, const CollisionShape& shape, LinkId link) {
  const double meter = linkage_.meter;
  const auto add = [&](double along_z, std::string_view kind, xml::Attributes attributes) {
    add_geometry(element.add_child("collision"), shape.link_from_shape * Eigen::Translation3d(0, 0, along_z),
                 kind, attributes);
  };
  const xml::NamedValue radius{"radius", number_text(shape.radius * meter)};
  if (shape.kind == ShapeKind::box) add(0, "box", {{"size", number_list(shape.size * meter)}});
  if (has_length(shape.kind) && shape.length > 0)
    add(0, "cylinder", {radius, {"length", number_text(shape.length * meter)}});
  if (shape.kind == ShapeKind::sphere) add(0, "sphere", {radius});
  if (shape.kind == ShapeKind::capsule) {
    add(shape.length / 2, "sphere", {radius});
    add(-shape.length / 2, "sphere", {radius});
  }
  if (shape.kind == ShapeKind::plane) {
    add(-0.5 / meter, "box", {{"size", "100 100 1"}});
    output_.report(
        codes::urdf_approximation,
        fmt::format("the plane of link {} becomes a slab of 100 m by 100 m", quote(linkage_.name(link))));
  }
  if (!has_mesh(shape.kind) || !has_extent(shape)) return;
  const auto [entry, fresh] = shape_files_.try_emplace(solids_.mesh_of(shape));
  if (fresh) {
    const Mesh bare{
        .name = linkage_.name(link), .positions = entry->first->positions, .parts = entry->first->parts};
    const BakedMesh copy{baker_.bake(bare, Eigen::Affine3d(Eigen::Scaling(meter))), {}};
    if (count_triangles(copy.mesh) > 0)
      entry->second = output_.add_file(bare.name + "_shape", ".obj", ObjWriter().text(copy, output_.context));
  }
  if (!entry->second.empty()) return add(0, "mesh", {{"filename", entry->second}});
  output_.report(codes::urdf_approximation, describe_empty_shape(linkage_, link));
}

void UrdfLinkWriter::add_visual(xml::Element& element, const Widget& widget, bool collides) {
  const Eigen::Matrix3d linear = widget.link_from_mesh.linear();
  const bool rigid = linear.isUnitary(1e-9) && linear.determinant() > 0;
  const std::string& file = mesh_file(widget, rigid ? Eigen::Matrix3d::Identity().eval() : linear);
  if (file.empty()) return;
  Pose pose = Pose::Identity();
  pose.translation() = widget.link_from_mesh.translation();
  if (rigid) pose.linear() = linear;
  xml::Element& visual = element.add_child("visual");
  add_geometry(visual, pose, "mesh", {{"filename", file}});
  // For readers that ignore the material library. It would cover several colours or a texture.
  if (widget.materials.size() == 1 && !has_texture(*widget.materials[0]) && widget.mesh->colours.empty()) {
    const Material& material = *widget.materials[0];
    xml::add(xml::add(visual, "material", {{"name", obj_.name(material)}}), "color",
             {{"rgba", rgba_text(plain_colour(material), unit_interval(material.opacity))}});
  }
  if (collides) add_geometry(element.add_child("collision"), pose, "mesh", {{"filename", file}});
}

/// Empty for a mesh without triangles.
const std::string& UrdfLinkWriter::mesh_file(const Widget& widget, const Eigen::Matrix3d& baked) {
  const auto [entry, fresh] =
      mesh_files_.try_emplace({mesh_variant(*widget.mesh, baked), materials_of(widget)});
  if (!fresh) return entry->second;
  const Eigen::Affine3d transform(Eigen::Matrix3d(baked * linkage_.meter));
  BakedMesh copy{baker_.bake(*widget.mesh, transform), entry->first.second};
  for (MeshPart& part : copy.mesh.parts) part.lines.clear();
  if (count_triangles(copy.mesh) > 0) {
    entry->second = output_.add_file(widget.name, ".obj", obj_.text(copy, output_.context));
  }
  return entry->second;
}

}  // namespace daekit
