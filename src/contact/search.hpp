#pragma once

#include <daekit/linkage/poses.hpp>
#include <deque>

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

  /// As `find_contacts`.
  [[nodiscard]] std::vector<Contact> find(const Poses& poses);

  // For a linkage that changes a little at a time.
  /// Gives the box around the link's shapes in the world, which is empty if it has none.
  Eigen::AlignedBox3d place(LinkId link, const Pose& pose);
  /// The contacts among links that have been placed, of the pairs that `matter`.
  [[nodiscard]] std::vector<Contact> find_among(std::span<const LinkId> links,
                                                const std::function<bool(LinkId, LinkId)>& matter);
  /// These are as those of Neighbours. `subtree` starts with its top.
  [[nodiscard]] bool extend(const Linkage& linkage);
  [[nodiscard]] bool drop(std::span<const LinkId> subtree);

 private:
  struct Prepared {
    CollisionShape hull;  ///< The shape itself, unless it has a mesh.
    std::shared_ptr<const void> exact;
    std::shared_ptr<const void> convex;  ///< The same, unless the shape is a mesh with hollows.
  };
  struct Piece {
    LinkId link;
    CollisionShape shape;
    Eigen::AlignedBox3d bounds;    ///< In the shape's frame.
    Pose pose = Pose::Identity();  ///< In the world, as is `box`.
    Eigen::AlignedBox3d box{};
  };

  /// Of the links that were added since.
  void take_shapes(const Linkage& linkage);
  const Prepared& prepared(const Piece& piece);
  /// In the world: a point of `inner` that lies in the solid of `outer`, whose surfaces do not cross.
  [[nodiscard]] std::optional<Eigen::Vector3d> point_inside(const Piece& outer, const Pose& here,
                                                            const Piece& inner, const Pose& there);
  [[nodiscard]] std::optional<Touch> touch(const Piece& first, const Piece& second);

  Solids& solids_;
  bool by_meshes_;
  std::deque<std::vector<Piece>> pieces_;  ///< By link, as is the next.
  std::vector<bool> is_solid_;
  std::map<const Mesh*, Eigen::AlignedBox3d> mesh_bounds_;
  std::optional<Neighbours> neighbours_;
  std::map<std::pair<const void*, ShapeKind>, Prepared> prepared_;  ///< By mesh, or else by piece.
};

}  // namespace daekit
