// The plainest spellings of some schema types. Each is a small part of what its type allows.
#pragma once

#include <xercesc/util/XercesDefs.hpp>

namespace daekit::parser {

/// Reads one value from the start of a text that ends in a zero. Returns its end, or null if there is none.
using PlainReader = const XMLCh* (*)(const XMLCh*);

constexpr bool is_digit(XMLCh c) { return c >= '0' && c <= '9'; }
constexpr bool starts_name(XMLCh c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_'; }

constexpr const XMLCh* plain_digits(const XMLCh* start, int most) {
  const XMLCh* at = start;
  while (is_digit(*at)) ++at;
  return at == start || at - start > most ? nullptr : at;
}

/// Fits every integer type of 64 bits or more that allows zero.
constexpr const XMLCh* plain_whole_number(const XMLCh* at) { return plain_digits(at, 18); }

/// `-1.5e-7`, as a `float` or a `double`.
constexpr const XMLCh* plain_real(const XMLCh* at) {
  constexpr int most_digits = 30;
  at = plain_digits(at + (*at == '-' ? 1 : 0), most_digits);
  if (at && *at == '.') at = plain_digits(at + 1, most_digits);
  if (!at || (*at != 'e' && *at != 'E')) return at;
  return plain_digits(at + (at[1] == '-' || at[1] == '+' ? 2 : 1), 3);
}

/// An XML name in ASCII, without a colon.
constexpr const XMLCh* plain_name(const XMLCh* at) {
  if (!starts_name(*at)) return nullptr;
  while (starts_name(*at) || is_digit(*at) || *at == '-' || *at == '.') ++at;
  return at;
}

/// `#name`.
constexpr const XMLCh* plain_fragment(const XMLCh* at) { return *at == '#' ? plain_name(at + 1) : nullptr; }

/// `#name` or `name`.
constexpr const XMLCh* plain_local_uri(const XMLCh* at) { return plain_name(at + (*at == '#' ? 1 : 0)); }

/// `name/name` or `./name`, and so on.
constexpr const XMLCh* plain_sid_path(const XMLCh* at) {
  at = *at == '.' ? at + 1 : plain_name(at);
  if (!at || *at != '/') return nullptr;
  while (at && *at == '/') at = plain_name(at + 1);
  return at;
}

}  // namespace daekit::parser
