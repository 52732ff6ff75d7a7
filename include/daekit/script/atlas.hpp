// The values that pass between daekit and its scripts, as WorldForge's Atlas protocol has them.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace daekit {

struct AtlasValue {
  using List = std::vector<AtlasValue>;
  using Map = std::vector<std::pair<std::string, AtlasValue>>;  ///< Each key occurs once.

  std::variant<std::int64_t, double, std::string, List, Map> content;  ///< A `double` is finite.
  /// Of the element that states it, or of the table or function in a script that made it; 0 if there is none.
  std::uint32_t line = 0;
  std::uint32_t column = 0;  ///< 0 in a script.
};
// Clang 14 fails on an entry of a Map unless it has seen a value being made.
static_assert(requires { AtlasValue{}; });

}  // namespace daekit
