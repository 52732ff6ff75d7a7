// Cutting UTF-8 text between characters.
#pragma once

#include <string_view>

#include "support/text_cursor.hpp"

namespace daekit {

/// The longest start of `text` that has at most `most_bytes`, and does not end inside a character.
[[nodiscard]] constexpr std::string_view truncate_utf8(std::string_view text, std::size_t most_bytes) {
  if (text.size() <= most_bytes) return text;
  while (most_bytes > 0 && is_continuation_byte(text[most_bytes])) --most_bytes;
  return text.substr(0, most_bytes);
}

}  // namespace daekit
