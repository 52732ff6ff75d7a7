// From JSON text to a tree.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "support/text_cursor.hpp"

namespace daekit {

struct JsonFault {
  std::string message;
  TextPlace place{};
};

/// Nothing, with the cause in `fault`, unless the text is JSON of at most 64 levels.
[[nodiscard]] std::optional<nlohmann::json> parse_json(std::string_view text, JsonFault& fault);

}  // namespace daekit
