// A model whose behaviours run. It needs the library `daekit-script`.
#pragma once

#include <daekit/behaviour/event.hpp>
#include <daekit/linkage/model.hpp>
#include <daekit/mapping/options.hpp>
#include <daekit/recipe/recipe.hpp>

namespace daekit {

struct WorldOptions {
  LoadOptions load{};  ///< The seed of its recipe is also that of the behaviours' `math.random`.
  ReadOptions read{};  ///< Also for the files that handlers load. A monitor must outlive the world.
  std::function<void(std::string_view text)> on_message{};
};

/// What is not set stays as it is. Colours are linear, and take the place of textures.
struct MaterialChange {
  std::optional<Eigen::Vector3d> diffuse{};
  std::optional<Eigen::Vector3d> emission{};
  std::optional<Eigen::Vector3d> specular{};
  std::optional<double> shininess{};
  std::optional<double> opacity{};
};

/// The scene and its links as objects that react to events. It serves one thread. The same calls give the
/// same results, as only `advance` lets time pass. An object that is not there throws std::out_of_range, and
/// a value that cannot be used std::invalid_argument.
///
///     World world = *World::open("walker.dae");
///     world.on(0, EventType::key_down, [](ObjectId, const Event& event) { std::cout << event.key; });
///     world.send({.type = EventType::key_down, .key = "a"});
///     world.advance(2.5);
class DAEKIT_API World {
 public:
  /// `object` has the handler, and the event names the one that was hit.
  using Handler = std::function<void(ObjectId object, const Event& event)>;

  /// Loads a COLLADA, URDF or recipe file. Its behaviours start with the first `send` or `advance`. There is
  /// no value if the file cannot be loaded; an error says why.
  static Result<World> open(const Input& input, const WorldOptions& options = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// Adds a handler after those that the object has. It may call the world, and what it throws passes
  /// through.
  void on(ObjectId object, EventType type, Handler handler);
  /// Calls the handlers of the event's object, or of its nearest ancestor that has one for the type. Inside a
  /// handler, it waits until that has returned.
  void send(Event event);
  /// Lets timers run out, in their order, until `time` seconds after the start.
  void advance(double time);
  /// Sends `world_out`. No handler is called after that.
  void end();
  /// What scripts have printed and how they have failed, since the last call.
  [[nodiscard]] Diagnostics take_diagnostics();

  [[nodiscard]] double time() const;
  /// As it is now. Loading and deleting change its ids, but not those of the objects.
  [[nodiscard]] const Linkage& linkage() const;
  [[nodiscard]] LinkId link_of(ObjectId object) const;  ///< Null for the scene.
  /// The object with this link's path, or the nearest to `from` with this name. Returns `nullopt` if there is
  /// none.
  [[nodiscard]] std::optional<ObjectId> find(std::string_view name, ObjectId from = 0) const;

  /// These keep the loops shut and the joints within their limits, and return whether the move was made
  /// whole.
  bool set_joint(DofId dof, double value);
  bool set_pose(ObjectId object, const Pose& parent_from_object);
  void set_material(ObjectId object, const MaterialChange& change);
  /// Replaces the object's timer of this name. With `repeats`, it runs out every so many seconds.
  void set_timer(ObjectId object, const std::string& name, double seconds, bool repeats = false);

  struct State;  ///< Private to the library.

 private:
  explicit World(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace daekit
