// JSON as a tree, for what is read, checked or compared.
#pragma once

#include "diagnostics/json_writer.hpp"
#include "support/json.hpp"

namespace daekit::lods {

using Json = nlohmann::json;

/// On one line.
void write_value(JsonWriter& json, const Json& value);
/// The text of `write_value`.
[[nodiscard]] std::string to_text(const Json& json);

}  // namespace daekit::lods
