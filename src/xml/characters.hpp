// The characters of XML 1.0, and how a document spells them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/text.hpp"

namespace daekit::xml {

[[nodiscard]] constexpr bool is_character(std::uint32_t code) {
  if (code < 0x20) return is_xml_space(static_cast<char>(code));
  return code < 0xD800 || (code >= 0xE000 && code < 0xFFFE) || (code >= 0x10000 && code <= 0x10FFFF);
}

/// Whether it may start a name, as far as ASCII goes. A colon counts as no part of a name here.
[[nodiscard]] constexpr bool starts_ascii_name(char c) {
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
}

[[nodiscard]] constexpr bool continues_ascii_name(char c) {
  return starts_ascii_name(c) || is_digit(c) || c == '-' || c == '.';
}

/// The code that `&name;` stands for, which need not be a character. Nothing unless it is a number, or one of
/// XML's five entities.
[[nodiscard]] std::optional<std::uint32_t> referenced_by(std::string_view name);

enum class Quoting : std::uint8_t {
  content,
  attribute,
  verbatim,  ///< In a comment or a CDATA section, where there are no references.
};

/// Appends the text that `raw` stands for, with its references resolved and its line ends normalised. False
/// if it is not well formed.
[[nodiscard]] bool append_unescaped(std::string& out, std::string_view raw, Quoting quoting);

/// Whether `collapse` would leave the text as it is.
[[nodiscard]] bool is_collapsed(std::string_view text);

/// Without white space at its ends, and with one space for each other run of it.
[[nodiscard]] std::string collapse(std::string_view text);

}  // namespace daekit::xml
