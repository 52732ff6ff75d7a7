#include "formats/urdf/urdf_body.hpp"

#include <fmt/format.h>

#include "contact/hull.hpp"
#include "formats/common/textures.hpp"
#include "linkage/internal/axis_chain.hpp"
#include "linkage/internal/inertia.hpp"
#include "linkage/internal/shape_sizes.hpp"
#include "support/text.hpp"

namespace daekit {

std::string urdf_origin(const Pose& pose, double meter) {
  return fmt::format(R"(<origin xyz="{}" rpy="{}"/>)", number_list(pose.translation() * meter),
                     number_list(roll_pitch_yaw(pose.linear())));
}

std::string UrdfBodies::content(LinkId link) {
  const auto& mass = linkage_[link].mass_properties;
  std::string text = mass ? urdf_inertial(*mass, linkage_.meter) : "";
  for (const Widget& widget : linkage_.widgets(link)) {
    const bool collides = linkage_.shapes(link).empty() && count_triangles(*widget.mesh) > 0;
    const bool needs_hull = collides && is_too_flat(widget.mesh);
    text += visual(widget, collides && !needs_hull);
    if (needs_hull)
      text += collision(
          solids_.transformed({.kind = ShapeKind::hull, .mesh = widget.mesh}, widget.link_from_mesh), link);
  }
  for (CollisionShape shape : linkage_.shapes(link)) {
    if (shape.kind == ShapeKind::mesh && is_too_flat(shape.mesh)) {
      shape.kind = ShapeKind::hull;
      output_.report(
          codes::urdf_approximation,
          fmt::format("a flat collision mesh of link {} becomes its hull", quote(linkage_.name(link))));
    }
    text += collision(shape, link);
  }
  return text;
}

bool UrdfBodies::is_too_flat(const std::shared_ptr<const Mesh>& mesh) {
  const auto [entry, fresh] = flat_.try_emplace(mesh);
  if (fresh) entry->second = is_flat(*mesh);
  return entry->second;
}

std::string urdf_inertial(const MassProperties& body, double meter) {
  const Eigen::Matrix3d inertia = body.inertia.value_or(Eigen::Matrix3d::Zero()) * meter * meter;
  return fmt::format(R"(    <inertial>
      <origin xyz="{}" rpy="0 0 0"/>
      <mass value="{:.15g}"/>
      <inertia ixx="{:.15g}" ixy="{:.15g}" ixz="{:.15g}" iyy="{:.15g}" iyz="{:.15g}" izz="{:.15g}"/>
    </inertial>
)",
                     number_list(body.com * meter), body.mass.value_or(0), inertia(0, 0), inertia(0, 1),
                     inertia(0, 2), inertia(1, 1), inertia(1, 2), inertia(2, 2));
}

std::string UrdfBodies::placed(const Pose& pose, const std::string& geometry) const {
  return fmt::format("      {}\n      <geometry>{}</geometry>\n", urdf_origin(pose, linkage_.meter),
                     geometry);
}

std::string UrdfBodies::collision(const CollisionShape& shape, LinkId link) {
  const double meter = linkage_.meter;
  std::string text;
  const auto add = [&](double along_z, const std::string& geometry) {
    const Pose pose = shape.link_from_shape * Eigen::Translation3d(0, 0, along_z);
    text += "    <collision>\n" + placed(pose, geometry) + "    </collision>\n";
  };
  if (shape.kind == ShapeKind::box)
    add(0, fmt::format(R"(<box size="{}"/>)", number_list(shape.size * meter)));
  if (has_length(shape.kind) && shape.length > 0)
    add(0, fmt::format(R"(<cylinder radius="{:.15g}" length="{:.15g}"/>)", shape.radius * meter,
                       shape.length * meter));
  const std::string ball = fmt::format(R"(<sphere radius="{:.15g}"/>)", shape.radius * meter);
  if (shape.kind == ShapeKind::sphere) add(0, ball);
  if (shape.kind == ShapeKind::capsule) {
    add(shape.length / 2, ball);
    add(-shape.length / 2, ball);
  }
  if (shape.kind == ShapeKind::plane) {
    add(-0.5 / meter, R"(<box size="100 100 1"/>)");
    output_.report(
        codes::urdf_approximation,
        fmt::format("the plane of link {} becomes a slab of 100 m by 100 m", quote(linkage_.name(link))));
  }
  if (!has_mesh(shape.kind) || !has_extent(shape)) return text;
  const auto [entry, fresh] = shape_files_.try_emplace(solids_.mesh_of(shape));
  if (fresh && count_triangles(*entry->first) > 0) {
    const Mesh bare{
        .name = linkage_.name(link), .positions = entry->first->positions, .parts = entry->first->parts};
    entry->second =
        output_.add_file(bare.name + "_shape", ".obj",
                         ObjWriter().text({baker_.bake(bare, Eigen::Affine3d(Eigen::Scaling(meter))), {}}));
  }
  if (!entry->second.empty()) add(0, fmt::format(R"(<mesh filename="{}"/>)", attribute_text(entry->second)));
  return text;
}

std::string UrdfBodies::visual(const Widget& widget, bool collides) {
  const Eigen::Matrix3d linear = widget.link_from_mesh.linear();
  const bool rigid = linear.isUnitary(1e-9) && linear.determinant() > 0;
  const std::string& file = mesh_file(widget, rigid ? Eigen::Matrix3d::Identity().eval() : linear);
  if (file.empty()) return {};
  Pose pose = Pose::Identity();
  pose.translation() = widget.link_from_mesh.translation();
  if (rigid) pose.linear() = linear;
  const std::string shape = placed(pose, fmt::format(R"(<mesh filename="{}"/>)", attribute_text(file)));
  // For readers that ignore the material library. It would cover several colours or a texture.
  std::string paint;
  if (widget.materials.size() == 1 && !has_texture(*widget.materials[0]) && widget.mesh->colours.empty()) {
    const Material& material = *widget.materials[0];
    const Eigen::Vector3d colour = plain_colour(material);
    paint =
        fmt::format("      <material name=\"{}\"><color rgba=\"{:.6g} {:.6g} {:.6g} {:.6g}\"/></material>\n",
                    attribute_text(obj_.name(material)), colour[0], colour[1], colour[2],
                    unit_interval(material.opacity));
  }
  return "    <visual>\n" + shape + paint + "    </visual>\n" +
         (collides ? "    <collision>\n" + shape + "    </collision>\n" : "");
}

/// Empty for a mesh without triangles.
const std::string& UrdfBodies::mesh_file(const Widget& widget, const Eigen::Matrix3d& baked) {
  const auto [entry, fresh] =
      mesh_files_.try_emplace({mesh_variant(*widget.mesh, baked), materials_of(widget)});
  if (!fresh) return entry->second;
  const Eigen::Affine3d transform(Eigen::Matrix3d(baked * linkage_.meter));
  Drawing drawing{baker_.bake(*widget.mesh, transform), entry->first.second};
  for (MeshPart& part : drawing.mesh.parts) part.lines.clear();
  if (count_triangles(drawing.mesh) > 0) {
    entry->second = output_.add_file(widget.name, ".obj", obj_.text(drawing));
  }
  return entry->second;
}

}  // namespace daekit
