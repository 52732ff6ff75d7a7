// Behaviours: validated, bound to the generated classes, and checked without running them.
#pragma once

#include <array>
#include <daekit/behaviour/event.hpp>

#include "script/script_file.hpp"

namespace daekit::behaviour {

/// In the order of EventType.
inline constexpr std::array<std::string_view, 9> event_names{"GRAB",     "RELEASE",      "KEY_DOWN",
                                                             "KEY_UP",   "COLLISION_IN", "COLLISION_OUT",
                                                             "WORLD_IN", "WORLD_OUT",    "TIMEOUT"};

[[nodiscard]] std::optional<EventType> parse_event_type(std::string_view name);

struct Handler {
  EventType event;
  std::string function;
  std::optional<std::string> user_data;
  std::size_t line = 0;
};

struct Variable {
  std::string name;
  AtlasValue value;
  bool is_truth = false;  ///< The value is then 1 or 0.
};

struct Definition {
  const xml::Element* element = nullptr;
  std::vector<script::Chunk> scripts{};
  std::vector<Variable> variables{};
  std::vector<Handler> handlers{};
};

/// One for each element that is a sound `<behaviour>`. All faults go to the reporter. `file` is as for
/// `chunk_of`.
[[nodiscard]] std::vector<Definition> read_definitions(std::span<const xml::Element* const> elements,
                                                       const ParsedFile* file, Reporter& reporter);

/// Warns of each handler whose function's name occurs in none of the scripts.
void check_functions(std::span<const Definition> definitions, Reporter& reporter);

/// Adds the faults of all behaviours in a COLLADA document that has been parsed.
void judge_behaviours(const ParsedFile& file, Diagnostics& found);

}  // namespace daekit::behaviour
