// Collision shapes as triangles and as masses.
#pragma once

#include <array>
#include <daekit/linkage/model.hpp>

namespace daekit {

/// It makes each hull and each distorted mesh once, and keeps the meshes that it was given.
class Solids {
 public:
  /// The shape's surface in its own frame. For a plane, a square with edges of `plane_size`.
  [[nodiscard]] std::shared_ptr<const Mesh> mesh_of(const CollisionShape& shape, double plane_size = 1);

  /// The same shape after a transform of its link, which may scale, shear and mirror. It becomes a hull if
  /// its kind cannot hold the result. It may be left without extent.
  [[nodiscard]] CollisionShape transformed(CollisionShape shape, const Eigen::Affine3d& transform);

  /// The link's own, or else one for each of its widgets that has triangles.
  [[nodiscard]] std::vector<CollisionShape> shapes_of(const Linkage& linkage, LinkId link);

  /// In the link, for a density of 1 in the volume, or on the surface of a `hollow` shape. A mesh that is not
  /// closed counts as its hull. A plane has no mass.
  [[nodiscard]] MassProperties mass_of(const CollisionShape& shape, bool hollow = false);

  /// As `convex_hull`.
  [[nodiscard]] const std::shared_ptr<const Mesh>& hull_of(const std::shared_ptr<const Mesh>& mesh);
  /// Those of `separate_pieces` that lie in no other's hull, or else the mesh itself.
  [[nodiscard]] const std::vector<std::shared_ptr<const Mesh>>& pieces_of(
      const std::shared_ptr<const Mesh>& mesh);
  /// Whether the mesh is closed, and fills its hull.
  [[nodiscard]] bool is_convex(const std::shared_ptr<const Mesh>& mesh);

 private:
  std::map<std::shared_ptr<const Mesh>, std::shared_ptr<const Mesh>> hulls_;
  std::map<std::shared_ptr<const Mesh>, std::vector<std::shared_ptr<const Mesh>>> pieces_;
  std::map<std::pair<std::shared_ptr<const Mesh>, std::array<double, 9>>, std::shared_ptr<const Mesh>>
      distorted_;
};

}  // namespace daekit
