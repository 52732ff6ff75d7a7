#include "mapping/export/physics.hpp"

#include <fmt/format.h>

#include "linkage/internal/dofs.hpp"
#include "linkage/internal/inertia.hpp"
#include "linkage/internal/shape_sizes.hpp"
#include "mapping/common/physics.hpp"
#include "mapping/export/extras.hpp"
#include "mapping/export/poses.hpp"

namespace daekit::exporting {
namespace {

using ShapeElement = collada::rigid_body_technique_common_shape;

std::string body_sid(LinkId link) { return fmt::format("{}{}", own_body_prefix, link.index + 1); }

void add_material(const CollisionShape& shape, ShapeElement& element) {
  collada::physics_material_technique_common material;
  if (is_set(shape.friction)) material.dynamic_friction(shape.friction);
  if (is_set(shape.static_friction)) material.static_friction(shape.static_friction);
  if (is_set(shape.restitution)) material.restitution(shape.restitution);
  if (material.dynamic_friction() || material.static_friction() || material.restitution())
    element.physics_material(collada::physics_material_type(material));
}

/// The URL of a new `<convex_mesh>` around a geometry.
std::string add_hull(ExportContext& context, const std::string& url) {
  auto& geometries = only_library(context.root.library_geometries()).geometry();
  collada::geometry_type hull;
  hull.id(context.ids.fresh(url.substr(1) + "-hull"));
  hull.convex_mesh(collada::convex_mesh_type());
  hull.convex_mesh()->convex_hull_of(url);
  geometries.push_back(hull);
  return "#" + *hull.id();
}

ShapeElement shape_element(ExportContext& context, const CollisionShape& shape, MeshLibrary& meshes) {
  using Numbers = NumberList<double>;
  const double radius = shape.radius;
  ShapeElement element;
  add_material(shape, element);
  if (shape.kind == ShapeKind::box) element.box(collada::box_type(three_numbers(shape.size / 2)));
  if (shape.kind == ShapeKind::sphere) element.sphere(collada::sphere_type(radius));
  if (shape.kind == ShapeKind::cylinder)
    element.cylinder(collada::cylinder_type(shape.length, Numbers{radius, radius}));
  if (shape.kind == ShapeKind::capsule)
    element.capsule(collada::capsule_type(shape.length, Numbers{radius, radius, radius}));
  if (shape.kind == ShapeKind::plane) element.plane(collada::plane_type(Numbers{0, 0, 1, 0}));
  if (has_mesh(shape.kind)) {
    const std::string url = meshes.url_of(shape);
    element.instance_geometry(
        collada::instance_geometry_type(shape.kind == ShapeKind::hull ? add_hull(context, url) : url));
  }
  // COLLADA's cylinders and capsules lie along y.
  add_pose(element,
           shape.link_from_shape * Eigen::AngleAxisd(has_length(shape.kind) ? std::numbers::pi / 2 : 0,
                                                     Eigen::Vector3d::UnitX()));
  return element;
}

collada::rigid_body_type body_element(ExportContext& context, const Linkage& linkage, LinkId link, bool moves,
                                      MeshLibrary& meshes) {
  collada::rigid_body_technique_common body;
  body.dynamic(moves);
  if (const auto& mass = linkage[link].mass_properties; mass && mass->mass) {
    body.mass(*mass->mass);
    Pose frame(Eigen::Translation3d(mass->com));
    if (mass->inertia) {
      const PrincipalInertia principal = principal_inertia(*mass->inertia);
      frame.linear() = principal.axes;
      body.inertia(three_numbers(principal.moments));
    }
    body.mass_frame(collada::rigid_body_technique_common_mass_frame());
    add_pose(*body.mass_frame(), frame);
  }
  for (const CollisionShape& shape : linkage.shapes(link))
    body.shape().push_back(shape_element(context, shape, meshes));
  // The schema wants a shape, and one without extent collides with nothing.
  if (body.shape().empty()) body.shape().push_back(shape_element(context, {ShapeKind::sphere}, meshes));
  collada::rigid_body_type element(body, body_sid(link));
  element.name(xml_safe(linkage.name(link)));
  return element;
}

template <class Limits, class Spring>
void describe_three(const Joint& joint, bool angles, double meter, Limits& limits,
                    xsd::cxx::tree::optional<Spring>& spring) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const double factor = angles ? degrees_per_radian : 1;
  const double spring_unit = angles ? angular_spring_unit(meter) : 1;
  Eigen::Vector3d lower = Eigen::Vector3d::Zero();
  Eigen::Vector3d upper = Eigen::Vector3d::Zero();
  for (std::size_t k = 0; k < joint.mobility.size(); ++k) {
    const Component component = components(joint.mobility.type())[k];
    const Dof& dof = joint.mobility[k];
    if (is_angle(component) != angles) continue;
    lower[static_cast<int>(component) % 3] = is_set(dof.lock)    ? dof.value
                                             : is_set(dof.lower) ? dof.lower
                                                                 : -infinity;
    upper[static_cast<int>(component) % 3] = is_set(dof.lock)    ? dof.value
                                             : is_set(dof.upper) ? dof.upper
                                                                 : infinity;
    if (joint.springs != Springs::enabled || dof.stiffness == 0) continue;
    spring.set(Spring());
    spring->stiffness(dof.stiffness / spring_unit);
    if (angles) spring->stiffness()->sid(std::string(per_degree_sid));
    spring->damping(dof.damping / spring_unit);
    spring->target_value(dof.rest * factor);
  }
  limits.min(three_numbers(lower * factor));
  limits.max(three_numbers(upper * factor));
}

collada::rigid_constraint_type constraint_element(const Joint& joint, LinkId parent, LinkId child,
                                                  const std::string& name, std::size_t number, double meter) {
  const auto fill = [&](auto attachment, bool on_parent) {
    if (const LinkId link = on_parent ? parent : child)
      attachment.rigid_body(fmt::format("{}/{}", own_physics_model, body_sid(link)));
    add_pose(attachment, on_parent ? joint.mobility_to_parent : joint.child_to_mobility.inverse());
    return attachment;
  };
  collada::rigid_constraint_technique_common_limits limits;
  collada::rigid_constraint_technique_common_spring springs;
  limits.swing_cone_and_twist(collada::rigid_constraint_technique_common_limits_swing_cone_and_twist());
  limits.linear(collada::rigid_constraint_technique_common_limits_linear());
  describe_three(joint, true, meter, *limits.swing_cone_and_twist(), springs.angular());
  describe_three(joint, false, meter, *limits.linear(), springs.linear());
  collada::rigid_constraint_technique_common settings;
  settings.interpenetrate(true);
  settings.limits(limits);
  if (springs.angular() || springs.linear()) settings.spring(springs);
  collada::rigid_constraint_type element(fill(collada::rigid_constraint_ref_attachment(), !joint.inverted),
                                         fill(collada::rigid_constraint_attachment(), joint.inverted),
                                         settings, fmt::format("constraint-{}", number));
  element.name(xml_safe(name));
  return element;
}

}  // namespace

void add_physics(ExportContext& context, const Linkage& linkage, const NodePlan& plan, MeshLibrary& meshes) {
  collada::COLLADA& root = context.root;
  auto model = std::make_unique<collada::physics_model_type>();
  model->id(std::string(own_physics_model));
  collada::instance_physics_model_type instance("#" + *model->id());
  const auto constrain = [&](const Joint& joint, LinkId parent, LinkId child, const std::string& name) {
    auto& constraints = model->rigid_constraint();
    constraints.push_back(
        constraint_element(joint, parent, child, name, constraints.size() + 1, linkage.meter));
    instance.instance_rigid_constraint().push_back(
        collada::instance_rigid_constraint_type(constraints.back().sid()));
  };
  std::vector<bool> moves(linkage.links().size());
  for (const LinkId link : linkage.depth_first()) {
    const JointId joint = linkage.parent_joint(link);
    const LinkId carrier = linkage.carrier(link);
    moves[link.index] = (carrier && moves[carrier.index]) || (joint && !is_fixed(linkage, joint));
    model->rigid_body().push_back(body_element(context, linkage, link, moves[link.index], meshes));
    instance.instance_rigid_body().push_back(collada::instance_rigid_body_type(
        collada::instance_rigid_body_technique_common(), body_sid(link), "#" + plan[link].id));
    if (moves[link.index])
      constrain(joint ? linkage[joint] : Joint{.mobility_to_parent = linkage.carrier_from_link(link)},
                carrier, link, joint ? linkage.name(joint) : linkage.name(link) + "_joint");
  }
  for (const JointId closure : linkage.closures())
    constrain(linkage[closure], linkage.parent(closure), linkage.child(closure), linkage.name(closure));
  only_library(root.library_physics_models()).physics_model().push_back(std::move(model));

  collada::physics_scene_technique_common settings;
  if (linkage.gravity) settings.gravity(three_numbers(*linkage.gravity / linkage.meter));
  collada::physics_scene_type scene(settings);
  scene.id("physics");
  scene.instance_physics_model().push_back(instance);
  only_library(root.library_physics_scenes()).physics_scene().push_back(scene);
  root.scene()->instance_physics_scene().push_back(collada::instance_with_extra_type("#physics"));
}

}  // namespace daekit::exporting
