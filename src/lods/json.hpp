// JSON as a tree, for what is read, checked or compared.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "diagnostics/json_writer.hpp"
#include "support/text_cursor.hpp"

namespace daekit::lods {

using Json = nlohmann::json;

struct JsonFault {
  std::string message;
  TextPlace place{};
};

/// Nothing, with the cause in `fault`, unless the text is JSON of at most 64 levels.
[[nodiscard]] std::optional<Json> parse_json(std::string_view text, JsonFault& fault);

/// On one line.
void write_value(JsonWriter& json, const Json& value);
/// The text of `write_value`.
[[nodiscard]] std::string to_text(const Json& json);

}  // namespace daekit::lods
