// Running a world without a display. It needs the library `daekit-script`.
#pragma once

#include <daekit/live/world.hpp>
#include <daekit/scene/scene.hpp>

namespace daekit {

struct PlayOptions {
  double seconds = 0;             ///< From 0 to 86,400.
  std::optional<Input> events{};  ///< JSON, with one event on each line.
  bool json = false;              ///< Log one JSON document, which ends with the objects and the diagnostics.
  bool logs_timeouts = true;
  bool records = false;
  Diagnostics diagnostics{};  ///< Those of opening the world, to go before all others.
};

/// Plays a world from its start to its end, and logs what happens. With `records`, the value has the motion
/// as one clip, and else it is empty. There is no value if the events cannot be read or parsed, or if the
/// recording grows too long. A handler that fails, or an event on an unknown object, is reported beside the
/// value. Throws std::invalid_argument if `seconds` is out of range.
///
///     World world = *World::open("patrol.entityrecipe");
///     const auto motion = play(world, {.seconds = 10, .records = true}, std::cout);
DAEKIT_API Result<Scene> play(World& world, const PlayOptions& options, std::ostream& log);

}  // namespace daekit
