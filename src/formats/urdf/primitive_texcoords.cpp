#include "formats/urdf/primitive_texcoords.hpp"

#include <map>
#include <numbers>
#include <tuple>

#include "scene/extent.hpp"

namespace daekit {
namespace {

/// The corners of a triangle as columns, with the primitive scaled to span -1 to 1 along each axis.
using UnitTriangle = Eigen::Matrix3d;
using TriangleTexcoords = Eigen::Matrix<double, 2, 3>;

/// For a triangle in the face across this axis.
TriangleTexcoords projected_texcoords(const UnitTriangle& corners, int axis) {
  const Eigen::Vector3d outward = Eigen::Vector3d::Unit(axis) * (corners(axis, 0) < 0 ? -1 : 1);
  const Eigen::Vector3d up = Eigen::Vector3d::Unit(axis == 2 ? 1 : 2);
  TriangleTexcoords texcoords;
  texcoords << up.cross(outward).transpose() * corners, up.transpose() * corners;
  return (texcoords.array() + 1) / 2;
}

TriangleTexcoords wrapped_texcoords(const UnitTriangle& corners, bool by_latitude) {
  const auto longitude = [](const Eigen::Vector3d& point) {
    return std::atan2(-point.y(), -point.x()) / (2 * std::numbers::pi) + 0.5;
  };
  // A corner on the seam takes the side of its triangle, and a pole the triangle's own longitude.
  const double middle = longitude(corners.rowwise().sum());
  TriangleTexcoords texcoords;
  for (int k = 0; k < 3; ++k) {
    const double u = corners.col(k).head<2>().isZero(0) ? middle : longitude(corners.col(k));
    const double z = std::clamp(corners(2, k), -1.0, 1.0);
    texcoords.col(k) << u + std::round(middle - u),
        by_latitude ? std::acos(-z) / std::numbers::pi : (z + 1) / 2;
  }
  return texcoords;
}

TriangleTexcoords texcoords_on(const UnitTriangle& corners, ShapeKind kind) {
  const bool has_sides = kind == ShapeKind::box;
  const bool has_ends = has_sides || kind == ShapeKind::cylinder || kind == ShapeKind::plane;
  for (int axis = has_sides ? 0 : 2; has_ends && axis < 3; ++axis) {
    if (corners.row(axis).minCoeff() == corners.row(axis).maxCoeff())
      return projected_texcoords(corners, axis);
  }
  return wrapped_texcoords(corners, kind == ShapeKind::sphere);
}

}  // namespace

Mesh with_texcoords(const Mesh& primitive, ShapeKind kind) {
  const Eigen::AlignedBox3d bounds = bounds_of(primitive);
  const Eigen::Vector3d half = (bounds.sizes() / 2).cwiseMax(std::numeric_limits<float>::min());
  Mesh mesh{.name = primitive.name, .parts = primitive.parts};
  std::map<std::tuple<std::uint32_t, float, float>, std::uint32_t> vertices;
  for (MeshPart& part : mesh.parts) {
    for (std::size_t first = 0; first < part.triangles.size(); first += 3) {
      std::uint32_t* triangle = &part.triangles[first];
      UnitTriangle corners;
      for (int k = 0; k < 3; ++k)
        corners.col(k) = primitive.positions[triangle[k]].cast<double>().cwiseQuotient(half);
      const TriangleTexcoords texcoords =
          corners.allFinite() ? texcoords_on(corners, kind) : TriangleTexcoords::Zero();
      for (int k = 0; k < 3; ++k) {
        const Eigen::Vector2f at = texcoords.col(k).cast<float>();
        const auto [vertex, is_new] =
            vertices.try_emplace({triangle[k], at.x(), at.y()}, static_cast<std::uint32_t>(vertices.size()));
        if (is_new) {
          mesh.positions.push_back(primitive.positions[triangle[k]]);
          if (!primitive.normals.empty()) mesh.normals.push_back(primitive.normals[triangle[k]]);
          mesh.texcoords.push_back(at);
        }
        triangle[k] = vertex->second;
      }
    }
  }
  return mesh;
}

}  // namespace daekit
