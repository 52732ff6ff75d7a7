// The plainest spellings of some schema types. Each is a small part of what its type allows.
#pragma once

#include "xml/characters.hpp"

namespace daekit::parser {

/// Reads one value from the start of a text. Returns its end, or null if there is none.
using PlainReader = const char* (*)(const char* at, const char* end);

constexpr bool is_at(const char* at, const char* end, char c) { return at != end && *at == c; }

constexpr const char* plain_digits(const char* start, const char* end, int most) {
  const char* at = start;
  while (at != end && is_digit(*at)) ++at;
  return at == start || at - start > most ? nullptr : at;
}

/// Fits every integer type of 64 bits or more that allows zero.
constexpr const char* plain_whole_number(const char* at, const char* end) {
  return plain_digits(at, end, 18);
}

/// `-1.5e-7`, as a `float` or a `double`.
constexpr const char* plain_real(const char* at, const char* end) {
  constexpr int most_digits = 30;
  at = plain_digits(at + (is_at(at, end, '-') ? 1 : 0), end, most_digits);
  if (at && is_at(at, end, '.')) at = plain_digits(at + 1, end, most_digits);
  if (!at || (!is_at(at, end, 'e') && !is_at(at, end, 'E'))) return at;
  return plain_digits(at + (is_at(at + 1, end, '-') || is_at(at + 1, end, '+') ? 2 : 1), end, 3);
}

/// An XML name in ASCII, without a colon.
constexpr const char* plain_name(const char* at, const char* end) {
  if (at == end || !xml::starts_ascii_name(*at)) return nullptr;
  while (at != end && xml::continues_ascii_name(*at)) ++at;
  return at;
}

/// `#name`.
constexpr const char* plain_fragment(const char* at, const char* end) {
  return is_at(at, end, '#') ? plain_name(at + 1, end) : nullptr;
}

/// `#name` or `name`.
constexpr const char* plain_local_uri(const char* at, const char* end) {
  return plain_name(at + (is_at(at, end, '#') ? 1 : 0), end);
}

/// `name/name` or `./name`, and so on.
constexpr const char* plain_sid_path(const char* at, const char* end) {
  at = is_at(at, end, '.') ? at + 1 : plain_name(at, end);
  if (!at || !is_at(at, end, '/')) return nullptr;
  while (at && is_at(at, end, '/')) at = plain_name(at + 1, end);
  return at;
}

/// A text without white space, as a `string` or a `token`.
constexpr const char* plain_word(const char* at, const char* end) {
  return std::find_if(at, end, [](char c) { return is_xml_space(c); });
}

}  // namespace daekit::parser
