// Runs the Lua of a world's behaviours.
#pragma once

#include <daekit/live/world.hpp>
#include <set>

#include "behaviour/definition.hpp"
#include "lods/json.hpp"

namespace daekit::live {

/// All scripts share one sandbox, in which each object has its own globals. Each call has a whole budget. An
/// object whose script passes a limit is silenced, and any other failure ends only that call.
class Scripts {
 public:
  Scripts(World::State& world, std::uint64_t seed) : world_(world), seed_(seed) {}

  /// Adds the handlers of the object's behaviours to the world.
  void attach(ObjectId object);
  /// Runs its scripts.
  void start(ObjectId object);
  /// Reports each of its handlers whose function is not defined by now.
  void check_handlers(ObjectId object);
  void forget(ObjectId object);

  /// Its declared variables, as a list of the vocabulary's `variable`.
  [[nodiscard]] lods::Json describe_state(ObjectId object);

  /// Drops it if one with its code and place has been reported.
  void report_once(Diagnostic diagnostic);
  [[nodiscard]] Diagnostics take_diagnostics();

 private:
  /// `place` is blamed for a failure at no line of a script.
  void attempt(ObjectId object, script::Line place, const std::function<void(script::Sandbox&)>& work);

  World::State& world_;
  std::uint64_t seed_;
  script::Budget budget_;
  std::optional<script::Sandbox> sandbox_;  ///< Made when it is first needed.
  std::size_t running_file_ = 0;
  std::set<ObjectId> silenced_;
  std::set<std::tuple<std::string, std::string, std::size_t>> reported_;
  Reporter reporter_;
};

}  // namespace daekit::live
