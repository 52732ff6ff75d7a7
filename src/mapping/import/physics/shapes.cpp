#include "mapping/import/physics/shapes.hpp"

#include "diagnostics/codes/kinematics.hpp"
#include "linkage/internal/shape_sizes.hpp"
#include "mapping/common/physics.hpp"
#include "mapping/import/common/transforms.hpp"
#include "mapping/import/geometry/sources.hpp"

namespace daekit {
namespace {

/// COLLADA's cylinders and capsules lie along y, and may be oval. `radii` are along x, y and z.
CollisionShape round_shape(LoadContext& context, ShapeKind kind, double height,
                           const Eigen::Vector3d& radii) {
  const Pose along_y(Eigen::AngleAxisd(-EIGEN_PI / 2, Eigen::Vector3d::UnitX()));
  const double stretch = radii.y() / radii.x();
  const CollisionShape round{
      .kind = kind, .link_from_shape = along_y, .radius = radii.x(), .length = height / stretch};
  return context.solids.transformed(thickened(round),
                                    Eigen::Affine3d(Eigen::Scaling((radii / radii.x()).eval())));
}

template <class Shape>
std::vector<double> sizes_of(const Shape& element) {
  std::vector<double> sizes;
  if (element.box()) sizes = element.box()->half_extents();
  if (element.sphere()) sizes = {+element.sphere()->radius()};
  if (element.cylinder()) sizes = element.cylinder()->radius();
  if (element.capsule()) sizes = element.capsule()->radius();
  if (element.cylinder()) sizes.push_back(+element.cylinder()->height());
  if (element.capsule()) sizes.push_back(+element.capsule()->height());
  return sizes;
}

/// For `Ax + By + Cz + D = 0`.
CollisionShape plane_shape(const std::vector<double>& equation) {
  if (equation.size() != 4) return {};
  const Eigen::Vector3d normal(equation.data());
  if (!std::isnormal(normal.squaredNorm())) return {};
  return {ShapeKind::plane,
          Eigen::Translation3d(-equation[3] * normal / normal.squaredNorm()) * z_along(normal)};
}

bool is_in_own_model(const xml::Element& shape) {
  const xml::Element* above = &shape;
  while (above && !above->is("physics_model")) above = above->parent();
  return above && above->attribute("id") == own_physics_model;
}

}  // namespace

template <class Shape>
std::optional<CollisionShape> read_shape(LoadContext& context, WidgetLoader& widgets, const Shape& element,
                                         const Convention& convention, bool with_meshes) {
  if (!context.lookup.damage(element).empty()) {
    // A body that lacks a shape has been given an empty one.
    if (element.instance_geometry() || !sizes_of(element).empty()) static_cast<void>(context.intact(element));
    return std::nullopt;
  }
  const std::vector<double> sizes = sizes_of(element);
  if (!std::all_of(sizes.begin(), sizes.end(),
                   [](double size) { return size >= 0 && std::isfinite(size); })) {
    context.tolerate(codes::invalid_shape, element,
                     "a size is negative or not finite; the shape is left out");
    return std::nullopt;
  }
  if (element.sphere() && sizes[0] == 0 && is_in_own_model(context.lookup.element_of(element)))
    return std::nullopt;
  CollisionShape shape;
  if (element.box() && sizes.size() == 3) {
    shape.size = 2 * Eigen::Vector3d(sizes.data());
    shape = thickened(shape);
  } else if (element.sphere()) {
    shape = {.kind = ShapeKind::sphere, .radius = sizes[0]};
  } else if (element.cylinder() && sizes.size() == 3) {
    shape = round_shape(context, ShapeKind::cylinder, sizes[2], {sizes[0], sizes[0], sizes[1]});
  } else if (element.capsule() && sizes.size() == 4) {
    shape = round_shape(context, ShapeKind::capsule, sizes[3], Eigen::Vector3d(sizes.data()));
  } else if (element.plane()) {
    shape = plane_shape(element.plane()->equation());
  } else if (const auto& instance = element.instance_geometry()) {
    const auto* geometry = with_meshes ? follow_optional<collada::geometry_type>(
                                             context, instance->url(), *instance, "the shape is left out")
                                       : nullptr;
    if (!geometry) return std::nullopt;
    shape = with_geometry(context, widgets, {ShapeKind::mesh}, *geometry, convention);
  }
  return context.solids.transformed(shape, combine(context, transforms_of(element)).parent_from_node);
}

template std::optional<CollisionShape> read_shape(LoadContext&, WidgetLoader&,
                                                  const collada::rigid_body_technique_common_shape&,
                                                  const Convention&, bool);
template std::optional<CollisionShape> read_shape(LoadContext&, WidgetLoader&,
                                                  const collada::instance_rigid_body_technique_common_shape&,
                                                  const Convention&, bool);

}  // namespace daekit
