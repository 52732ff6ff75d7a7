// What lies inside a mesh, and inside its hull.
#pragma once

#include <daekit/linkage/mesh.hpp>
#include <span>

namespace daekit {

/// Calls `visit(corners)` for each triangle, with its corners as the columns of a matrix.
template <class Visit>
void for_each_triangle(const Mesh& mesh, Visit visit) {
  for (const MeshPart& part : mesh.parts) {
    for (std::size_t first = 0; first < part.triangles.size(); first += 3) {
      Eigen::Matrix3d corners;
      for (std::size_t k = 0; k < 3; ++k)
        corners.col(static_cast<Eigen::Index>(k)) = mesh.positions[part.triangles[first + k]].cast<double>();
      visit(corners);
    }
  }
}

/// By the right-hand rule, and twice as long as the triangle's area.
[[nodiscard]] inline Eigen::Vector3d normal_of(const Eigen::Matrix3d& corners) {
  return (corners.col(1) - corners.col(0)).cross(corners.col(2) - corners.col(0));
}

/// Whether closed surfaces of the mesh, which face outward, wind around the point.
[[nodiscard]] bool encloses(const Mesh& mesh, const Eigen::Vector3d& point);

/// Whether no position of `other` is outside the convex hull, beyond rounding.
[[nodiscard]] bool hull_holds(const Mesh& hull, const Mesh& other);

/// Where the line along z through `point` meets the triangle, as its z.
[[nodiscard]] std::optional<double> height_on(const Eigen::Matrix3d& corners, const Eigen::Vector2d& point);

/// The largest share of the volume of its pieces' hulls that a view along one axis shows to be empty: nearly
/// 1 for a cup, and 0 for a convex mesh, or for a cavity that is closed. The mesh need not be closed.
[[nodiscard]] double hollow_share(const Mesh& mesh, std::span<const Mesh* const> hulls);

}  // namespace daekit
