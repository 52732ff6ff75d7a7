// What happens to the objects of a World.
#pragma once

#include <cstdint>
#include <daekit/api.hpp>
#include <daekit/eigen.hpp>
#include <optional>
#include <string>

namespace daekit {

/// 0 is the scene, and each link has the next number when it appears. No number is given twice.
using ObjectId = std::uint32_t;

enum class EventType : std::uint8_t {
  grab,
  release,
  key_down,
  key_up,
  collision_in,
  collision_out,
  world_in,
  world_out,
  timeout,
};

/// As files spell it: "GRAB", "KEY_DOWN", ...
[[nodiscard]] DAEKIT_API std::string_view to_string(EventType type);

struct Modifiers {
  bool shift = false;
  bool control = false;
  bool alt = false;
  bool meta = false;
};

struct Event {
  EventType type = EventType::grab;
  /// Where it occurs. Without one, it occurs on each object that has a handler of its own for the type.
  std::optional<ObjectId> object{};
  double time = 0;    ///< In seconds since the world began. The world sets it.
  std::string key{};  ///< As browsers name it: "a", "ArrowLeft".
  int button = 0;     ///< 1 is the main button, 2 the middle one and 3 the other.
  Modifiers modifiers{};
  std::optional<Eigen::Vector3d> point{};  ///< In the world: what was picked, or where two objects touch.
  std::optional<ObjectId> other{};         ///< The colliding object.
  std::string world{};                     ///< For `world_in` and `world_out`: the name of the world's file.
  std::string timer{};                     ///< The name of the timer that has run out.
};

}  // namespace daekit
