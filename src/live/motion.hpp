// What follows from the poses of the objects, moment by moment.
#pragma once

#include "contact/box_index.hpp"
#include "contact/search.hpp"
#include "live/objects.hpp"

namespace daekit::live {

/// As from `Objects::take_moved`.
using Moved = std::map<ObjectId, Pose>;

/// Turns contacts into events. It searches only around what has moved.
class Collisions {
 public:
  /// One event for each object of each pair that has met or parted. A pair counts if one of it `listens`.
  [[nodiscard]] std::vector<Event> update(Objects& objects, const Moved& moved,
                                          const std::function<bool(ObjectId)>& listens);
  /// Call it in the place of `update`, if that is left out.
  void lose_track() { search_.reset(); }
  /// Parts the pairs that an object is in.
  [[nodiscard]] std::vector<Event> release(ObjectId object);
  /// Call it just before an object is removed.
  void forget(const Objects& objects, ObjectId top);

 private:
  using Touching = std::map<std::pair<ObjectId, ObjectId>, Eigen::Vector3d>;

  /// Whether `search_` has all objects, with their present shapes and ids. It takes in new ones.
  [[nodiscard]] bool catch_up(const Objects& objects);
  /// Adds the pairs that the object is in, each with the lesser first.
  void add_pairs_of(ObjectId object, Touching& pairs) const;
  [[nodiscard]] std::vector<Event> replace(const Touching& before, const Touching& now);

  Solids solids_;
  std::optional<ContactSearch> search_;
  BoxIndex boxes_;
  std::uint64_t layout_ = 0;
  Touching touching_;  ///< Each pair in both orders.
};

/// How fast each object moved in its last step.
class Velocities {
 public:
  /// An object that has not moved for this many seconds is at rest.
  static constexpr double longest_step = 0.25;

  void note(const Moved& moved, double time);
  void forget(ObjectId object) { steps_.erase(object); }
  /// Linear, then angular, along the world's axes.
  [[nodiscard]] Vector6d of(ObjectId object, double time) const;

 private:
  struct Step {
    Pose from;
    Pose to;
    double start;
    double end;
  };
  std::map<ObjectId, Step> steps_;
};

}  // namespace daekit::live
