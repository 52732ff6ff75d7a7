// A linkage as objects that can be edited, and that keep their ids.
#pragma once

#include <daekit/live/world.hpp>

#include "live/lookup.hpp"
#include "live/mechanisms.hpp"

namespace daekit::live {

/// Throws std::invalid_argument, with the words for a script's author.
[[noreturn]] void refuse(const std::string& fault);

/// What is not set stays as it is.
struct ShapeChange {
  std::optional<Eigen::Vector3d> size;
  std::optional<double> radius;
  std::optional<double> length;
};

/// An edit takes a time that depends on what it touches, and not on the size of the world. Each function
/// throws as those of World do.
class Objects {
 public:
  /// Each rises with the edits of its kind.
  struct Edits {
    std::uint64_t any = 0;
    std::uint64_t solids = 0;  ///< Of meshes and shapes, and the coming and going of objects.
    std::uint64_t layout = 0;  ///< Of the shapes or the ids of the links that were there.
  };

  explicit Objects(Linkage linkage);

  /// It may still hold links that have been removed, under other names.
  [[nodiscard]] const Linkage& linkage() const { return linkage_; }
  /// Holds none of those, and so may be renumbered.
  const Linkage& purged();
  [[nodiscard]] const Edits& edits() const { return edits_; }
  /// Without the scene.
  [[nodiscard]] std::size_t count() const { return ids_.size() - gone_; }

  /// The objects that have come or may have moved since the last call, with their poses in the world.
  [[nodiscard]] std::map<ObjectId, Pose> take_moved();
  /// Counts the object, and those below it, as moved.
  void disturb(ObjectId object);

  [[nodiscard]] bool exists(ObjectId object) const;
  [[nodiscard]] LinkId link_of(ObjectId object) const;
  [[nodiscard]] ObjectId id_of(LinkId link) const { return link ? ids_[link.index] : 0; }
  [[nodiscard]] std::string path(ObjectId object) const;
  [[nodiscard]] std::vector<ObjectId> children(ObjectId object) const;
  /// The object and all that it carries, each before its children.
  [[nodiscard]] std::vector<ObjectId> subtree(ObjectId object) const;
  [[nodiscard]] Pose world_pose(ObjectId object) const;

  /// As `World::find`. A name also matches with the suffix that a later instance gets, as `bulb` does
  /// `bulb_2`.
  [[nodiscard]] std::optional<ObjectId> find(std::string_view name, ObjectId from) const;
  /// `JOINT` or `JOINT.COMPONENT`, found in the same way. Without a joint's name, it is the one of `from`.
  [[nodiscard]] DofId find_dof(std::string_view name, ObjectId from) const;

  /// The object's collision shape of this index. An object without any has the box around its meshes.
  [[nodiscard]] std::optional<CollisionShape> shape(ObjectId object, std::size_t index) const;

  /// A limit blocks it.
  MoveOutcome move_joint(DofId dof, double value);
  bool set_joint(DofId dof, double value) { return move_joint(dof, value) == MoveOutcome::arrived; }
  bool set_pose(ObjectId object, const Pose& parent_from_object);
  void set_material(ObjectId object, const MaterialChange& change);
  /// The meshes stretch with a shape that is the object's only one.
  void set_shape(ObjectId object, std::size_t index, const ShapeChange& change);
  /// As `graft`.
  ObjectId add(const Linkage& part, const std::string& name, ObjectId parent, const Pose& parent_from_part);
  void remove(ObjectId object);

 private:
  [[nodiscard]] LinkId link_to_edit(ObjectId object) const;
  /// Those that have not been removed.
  [[nodiscard]] std::vector<ObjectId> ids_of(std::span<const LinkId> links) const;
  void note_moves(std::span<const LinkId> links);
  /// Gives ids to the links that were added.
  void adopt();

  Linkage linkage_;
  std::vector<ObjectId> ids_;  ///< By the index of the link, and so rising.
  std::vector<bool> is_gone_;  ///< Likewise.
  std::size_t gone_ = 0;
  ObjectId last_id_ = 0;
  Edits edits_;
  std::set<ObjectId> moved_;  ///< On their carriers.
  Mechanisms mechanisms_;
  mutable Lookup<LinkId> links_by_name_;
  mutable Lookup<JointId> joints_by_name_;
};

}  // namespace daekit::live
