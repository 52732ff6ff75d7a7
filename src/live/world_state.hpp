// What a World holds, and what scripts, `play` and `serve` do with it.
#pragma once

#include <deque>
#include <set>

#include "live/files.hpp"
#include "live/motion.hpp"
#include "live/scripts.hpp"
#include "live/timers.hpp"
#include "lods/description.hpp"

namespace daekit {
namespace live {

/// An entry of the log.
struct Happening {
  std::string_view kind;             ///< `event`, `message`, `paint`, `shape`, `load` or `delete`.
  std::optional<ObjectId> object{};  ///< For an event, the one whose handlers get it.
  std::string_view text{};
  const Event* event = nullptr;
};

}  // namespace live

struct World::State {
  /// `linkage` is the first that `model_files` gave.
  State(std::unique_ptr<live::ModelFiles> model_files, Linkage linkage, const WorldOptions& options);

  [[nodiscard]] static State& of(World& world) { return *world.state_; }

  void send(Event event);
  /// If `pauses` says so after a timer, the time stays at that timer's.
  void advance(double until, const std::function<bool()>& pauses = {});
  void end();

  [[nodiscard]] std::vector<const behaviour::Definition*> definitions_of(ObjectId object) const;
  /// The nearest of the object and its ancestors that has a handler for the type.
  [[nodiscard]] std::optional<ObjectId> listener(ObjectId object, EventType type) const;
  void add_handler(ObjectId object, EventType type, Handler handler);
  /// Does what has come up, unless a handler is running: then that is done when it returns.
  void settle();

  void note(const live::Happening& happening) const;
  void set_material(ObjectId object, const MaterialChange& change);
  /// `path` starts at the folder of the file with the index `from`.
  ObjectId load(const std::string& path, std::size_t from, ObjectId parent, const Pose& parent_from_object);
  /// The objects go when the running handler has returned.
  void remove(ObjectId object);

  [[nodiscard]] lods::Objects describe(const std::function<std::string(ObjectId)>& mesh_uri);

  std::unique_ptr<live::ModelFiles> files;
  live::Objects objects;
  live::Scripts scripts;
  live::Timers timers;
  double time = 0;
  std::uint64_t handled = 0;  ///< How many events have reached a handler.
  std::function<void(const live::Happening&)> on_happening;
  bool is_linkage_lent = false;  ///< The program may hold a reference, which must show no removed link.

 private:
  /// Gives the object, and those below it, their behaviours. They start with the next `settle`.
  void awaken(ObjectId top);
  void deliver(Event event);
  void bid_farewell(ObjectId top);
  [[nodiscard]] bool is_heard(EventType type) const;
  /// Measures what has moved, and looks for its collisions.
  void follow_motion();

  std::function<void(std::string_view)> on_message_;
  std::map<std::pair<EventType, ObjectId>, std::vector<Handler>> handlers_;
  std::deque<std::function<void()>> waiting_;
  std::set<ObjectId> leaving_;
  live::Collisions collisions_;
  live::Velocities velocities_;
  lods::Describer describer_;
  std::size_t loads_in_a_row_ = 0;
  bool is_settling_ = false;
  bool has_ended_ = false;
};

}  // namespace daekit
