#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace daekit {

[[nodiscard]] constexpr bool is_xml_space(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }

[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
/// One digit or more, and nothing else.
[[nodiscard]] bool is_digits(std::string_view text);

[[nodiscard]] constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_xml_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_xml_space(text.back())) text.remove_suffix(1);
  return text;
}

/// A hash of a few of its bytes, which is enough to tell most names of one document apart.
[[nodiscard]] constexpr std::size_t quick_hash(std::string_view name) {
  const auto letter = [&](std::size_t at) -> std::size_t { return static_cast<unsigned char>(name[at]); };
  const std::size_t size = name.size();
  return size == 0 ? 0 : size * 97 + letter(0) * 31 + letter(size / 2) * 7 + letter(size - 1);
}

/// The pieces of `text` between runs of XML white space.
[[nodiscard]] std::vector<std::string_view> split_words(std::string_view text);

/// The pieces of `text` between each `separator`, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// Names with one space between them, such as "geometry controller".
using Names = std::string_view;

[[nodiscard]] bool is_one_of(std::string_view name, Names names);
[[nodiscard]] inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

[[nodiscard]] std::string ascii_lower(std::string_view text);

/// "1 link", "2 links". An empty `plural` adds an s.
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural = {});

/// `'text'` for a message, cut short with an ellipsis when it is long.
[[nodiscard]] std::string quote(std::string_view text);

/// `text` made safe for a terminal: each control character, direction override and byte that is not
/// UTF-8 becomes one U+FFFD, and each tab or line end one space.
[[nodiscard]] std::string printable(std::string_view text);

/// Appends `text` as XML or HTML character data. What XML 1.0 cannot hold becomes U+FFFD.
void append_xml_text(std::string& out, std::string_view text);

/// As `append_xml_text`, for a value between double quotes.
void append_xml_attribute(std::string& out, std::string_view text);

[[nodiscard]] std::string percent_decode(std::string_view url);

/// The last name in a URL or in a Windows path, decoded.
[[nodiscard]] std::string file_name_in(std::string_view url);

/// Encodes a relative path for use as a URL; `/` stays.
[[nodiscard]] std::string percent_encode(std::string_view path);

}  // namespace daekit
