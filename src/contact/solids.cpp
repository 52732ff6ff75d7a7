#include "contact/solids.hpp"

#include <numbers>

#include "contact/hull.hpp"
#include "contact/interior.hpp"
#include "contact/pieces.hpp"
#include "linkage/internal/inertia.hpp"
#include "linkage/internal/shape_sizes.hpp"

namespace daekit {
namespace {

using std::numbers::pi;

/// The volume that the triangles enclose, or their area, as a mass. It has none if they enclose nothing.
MassProperties mass_of_mesh(const Mesh& mesh, bool hollow) {
  const Eigen::Vector3d origin =
      mesh.positions.empty() ? Eigen::Vector3d::Zero() : mesh.positions[0].cast<double>().eval();
  const double corners = hollow ? 3 : 4;
  double mass = 0;
  double area = 0;
  Eigen::Vector3d opening = Eigen::Vector3d::Zero();
  Eigen::Vector3d moment = Eigen::Vector3d::Zero();
  Eigen::Matrix3d moments = Eigen::Matrix3d::Zero();
  for_each_triangle(mesh, [&](const Eigen::Matrix3d& placed) {
    const Eigen::Matrix3d points = placed.colwise() - origin;
    const Eigen::Vector3d normal = normal_of(points) / 2;
    const double piece = hollow ? normal.norm() : normal.dot(points.col(0)) / 3;
    const Eigen::Vector3d sum = points.rowwise().sum();
    area += normal.norm();
    opening += normal;
    mass += piece;
    moment += piece / corners * sum;
    moments += piece / (corners * (corners + 1)) * (points * points.transpose() + sum * sum.transpose());
  });
  if (!(mass > 1e-9 * area * (hollow ? 1 : std::sqrt(area))) || (!hollow && opening.norm() > 1e-4 * area))
    return {};
  return {mass, origin + moment / mass, inertia_from_moments(moments - moment * moment.transpose() / mass)};
}

MassProperties mass_of_primitive(const CollisionShape& shape) {
  const double radius = shape.radius;
  const double length = has_length(shape.kind) ? shape.length : 0;
  const double tube = pi * radius * radius * length;
  const double ball = shape.kind == ShapeKind::cylinder ? 0 : 4 * pi / 3 * std::pow(radius, 3);
  const double across = (tube / 4 + ball / 5) * radius * radius;
  const double along = tube * length * length / 12 +
                       ball * (radius * radius / 5 + 3 * radius * length / 8 + length * length / 4);
  const bool is_box = shape.kind == ShapeKind::box;
  const double volume = is_box ? shape.size.prod() : tube + ball;
  const Eigen::Vector3d moments =
      is_box ? (volume / 12 * shape.size.cwiseAbs2()).eval() : Eigen::Vector3d(across, across, along);
  return {volume, Eigen::Vector3d::Zero(), inertia_from_moments(moments.asDiagonal())};
}

std::shared_ptr<const Mesh> capsule_mesh(double radius, double length) {
  // With an odd number of bands, the one around the equator becomes the tube.
  Mesh mesh = *sphere_mesh(radius, 30);
  for (Eigen::Vector3f& position : mesh.positions)
    position.z() += std::copysign(static_cast<float>(length / 2), position.z());
  mesh.name = "capsule";
  return std::make_shared<const Mesh>(std::move(mesh));
}

std::shared_ptr<const Mesh> square_mesh(double size) {
  const auto half = static_cast<float>(size / 2);
  return std::make_shared<const Mesh>(
      Mesh{.name = "plane",
           .positions = {{-half, -half, 0}, {half, -half, 0}, {half, half, 0}, {-half, half, 0}},
           .parts = {{{}, {0, 1, 2, 0, 2, 3}}}});
}

}  // namespace

const std::shared_ptr<const Mesh>& Solids::hull_of(const std::shared_ptr<const Mesh>& mesh) {
  std::shared_ptr<const Mesh>& hull = hulls_[mesh];
  if (!hull) hull = std::make_shared<const Mesh>(convex_hull(*mesh));
  return hull;
}

const std::vector<std::shared_ptr<const Mesh>>& Solids::pieces_of(const std::shared_ptr<const Mesh>& mesh) {
  std::vector<std::shared_ptr<const Mesh>>& kept = pieces_[mesh];
  if (!kept.empty()) return kept;
  for (Mesh& separate : separate_pieces(*mesh)) {
    const auto piece = std::make_shared<const Mesh>(std::move(separate));
    const auto holds = [&](const auto& outer, const auto& inner) {
      return hull_holds(*hull_of(outer), *hull_of(inner));
    };
    if (std::any_of(kept.begin(), kept.end(), [&](const auto& other) { return holds(other, piece); }))
      continue;
    std::erase_if(kept, [&](const auto& other) { return holds(piece, other); });
    kept.push_back(piece);
  }
  if (kept.empty()) kept.push_back(mesh);
  return kept;
}

bool Solids::is_convex(const std::shared_ptr<const Mesh>& mesh) {
  const double filled =
      mass_of_mesh(*mesh, false).mass.value_or(0) / mass_of_mesh(*hull_of(mesh), false).mass.value_or(1);
  return std::abs(filled - 1) < 1e-3;
}

std::shared_ptr<const Mesh> Solids::mesh_of(const CollisionShape& shape, double plane_size) {
  switch (shape.kind) {
    case ShapeKind::box:
      return box_mesh(shape.size);
    case ShapeKind::sphere:
      return sphere_mesh(shape.radius);
    case ShapeKind::cylinder:
      return cylinder_mesh(shape.radius, shape.length);
    case ShapeKind::capsule:
      return capsule_mesh(shape.radius, shape.length);
    case ShapeKind::plane:
      return square_mesh(plane_size);
    case ShapeKind::hull:
      return hull_of(shape.mesh);
    case ShapeKind::mesh:
      break;
  }
  return shape.mesh;
}

CollisionShape Solids::transformed(CollisionShape shape, const Eigen::Affine3d& transform) {
  if (!has_extent(shape) || transform.matrix().isIdentity(0)) return shape;
  const Eigen::Affine3d whole = transform * shape.link_from_shape;
  const Eigen::Matrix3d linear = whole.linear();
  shape.link_from_shape = Eigen::Translation3d(whole.translation());
  if (!whole.matrix().allFinite()) return {};
  if (shape.kind == ShapeKind::plane) {
    const Eigen::Vector3d normal = linear.col(0).cross(linear.col(1)) * linear.determinant();
    if (!std::isnormal(normal.squaredNorm())) return {};
    shape.link_from_shape.linear() = z_along(normal).linear();
    return shape;
  }

  constexpr double rounding = 1e-6;
  const Eigen::Vector3d scales = linear.colwise().norm();
  const auto are_equal = [](double a, double b) { return std::abs(a - b) <= rounding * b; };
  const Eigen::Matrix3d axes = linear * scales.cwiseInverse().asDiagonal();
  const bool is_round = are_equal(scales.x(), scales.y());
  const bool is_uniform = is_round && are_equal(scales.x(), scales.z());
  const bool keeps_kind =
      has_mesh(shape.kind)
          ? is_uniform && are_equal(scales.x(), 1) && linear.determinant() > 0
          : shape.kind == ShapeKind::box || is_uniform || (shape.kind == ShapeKind::cylinder && is_round);
  if (keeps_kind && axes.allFinite() && axes.isUnitary(rounding)) {
    const Eigen::Matrix3d turn = axes * (linear.determinant() < 0 ? -1 : 1);
    shape.link_from_shape.linear() = Eigen::Quaterniond(turn).normalized().matrix();
    shape.size = shape.size.cwiseProduct(scales);
    shape.radius *= scales.x();
    shape.length *= scales.z();
    return shape;
  }
  decltype(distorted_)::key_type key{has_mesh(shape.kind) ? shape.mesh : mesh_of(shape), {}};
  Eigen::Matrix3d::Map(key.second.data()) = linear;
  std::shared_ptr<const Mesh>& distorted = distorted_[key];
  if (!distorted)
    distorted = std::make_shared<const Mesh>(daekit::transformed(*key.first, Eigen::Affine3d(linear)));
  shape.mesh = distorted;
  if (!has_mesh(shape.kind)) shape.kind = ShapeKind::hull;
  return shape;
}

std::vector<CollisionShape> Solids::shapes_of(const Linkage& linkage, LinkId link) {
  std::vector<CollisionShape> shapes(linkage.shapes(link).begin(), linkage.shapes(link).end());
  if (!shapes.empty()) return shapes;
  for (const Widget& widget : linkage.widgets(link)) {
    if (count_triangles(*widget.mesh) == 0) continue;
    CollisionShape shape = transformed({.kind = ShapeKind::mesh, .mesh = widget.mesh}, widget.link_from_mesh);
    if (has_extent(shape)) shapes.push_back(std::move(shape));
  }
  return shapes;
}

MassProperties Solids::mass_of(const CollisionShape& shape, bool hollow) {
  if (shape.kind == ShapeKind::plane) return {};
  MassProperties mass =
      hollow || has_mesh(shape.kind) ? mass_of_mesh(*mesh_of(shape), hollow) : mass_of_primitive(shape);
  const bool is_sound = mass.inertia && (hollow || is_possible_inertia(*mass.inertia));
  if (!is_sound && shape.kind == ShapeKind::mesh) mass = mass_of_mesh(*hull_of(shape.mesh), hollow);
  return daekit::transformed(mass, shape.link_from_shape);
}

}  // namespace daekit
