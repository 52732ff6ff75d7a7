// A wildcard holds DOM elements, which cannot carry a mark through a copy. So they are known by their
// content.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bindings/members.hpp"

namespace daekit {

struct WildcardPrint {
  std::string name;
  std::string content;  ///< The attributes and the text.

  auto operator<=>(const WildcardPrint&) const = default;
};

[[nodiscard]] std::vector<WildcardPrint> prints_of(const Member& wildcard);

/// For each of `now`, its place in `recorded`: that of an equal element, or else of one that has its name.
[[nodiscard]] std::vector<std::optional<std::size_t>> recorded_places(std::vector<WildcardPrint> recorded,
                                                                      std::vector<WildcardPrint> now);

}  // namespace daekit
