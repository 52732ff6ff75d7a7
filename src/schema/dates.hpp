#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace daekit::schema {

/// Whether `text` is an `xs:dateTime`.
[[nodiscard]] bool is_date_time(std::string_view text);

/// Reads a date as people and C libraries write it, in the common European and East Asian forms, and spells
/// it as an `xs:dateTime`. Where day and month are ambiguous, the month is first only between slashes.
[[nodiscard]] std::optional<std::string> read_date_time(std::string_view text);

}  // namespace daekit::schema
