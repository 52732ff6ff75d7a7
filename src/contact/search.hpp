#pragma once

#include <daekit/linkage/poses.hpp>

#include "contact/colliders.hpp"
#include "contact/engine.hpp"
#include "contact/neighbours.hpp"

namespace daekit {

[[nodiscard]] const CollisionEngine* collision_engine();

/// Finds the contacts of one linkage at many poses. Without an engine, links touch if their boxes do.
class ContactSearch {
 public:
  /// `solids` must outlive the search. `by_meshes` is as for `colliders_of`.
  ContactSearch(const Linkage& linkage, Solids& solids, bool by_meshes);

  /// As `find_contacts`. If `matters` is set, it must hold for one link of a pair.
  [[nodiscard]] std::vector<Contact> find(const Poses& poses,
                                          const std::function<bool(LinkId)>& matters = {});

 private:
  struct Piece {
    LinkId link;
    CollisionShape shape;
    Eigen::AlignedBox3d bounds;  ///< In the shape's frame.
  };
  struct Prepared {
    CollisionShape hull;  ///< The shape itself, unless it has a mesh.
    std::shared_ptr<const void> exact;
    std::shared_ptr<const void> convex;  ///< The same, unless the shape is a mesh with hollows.
  };

  const Prepared& prepared(const Piece& piece);
  /// In the world: a point of `inner` that lies in the solid of `outer`, whose surfaces do not cross.
  [[nodiscard]] std::optional<Eigen::Vector3d> point_inside(const Piece& outer, const Pose& here,
                                                            const Piece& inner, const Pose& there);
  [[nodiscard]] std::optional<Touch> touch(const Piece& first, const Piece& second, const Poses& poses);

  Solids& solids_;
  std::vector<Piece> pieces_;
  std::optional<Neighbours> neighbours_;
  std::map<std::pair<const void*, ShapeKind>, Prepared> prepared_;  ///< By mesh, or else by piece.
};

}  // namespace daekit
