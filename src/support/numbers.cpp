#include "support/numbers.hpp"

#include <fast_float/fast_float.h>

#include <charconv>
#include <limits>

#include "support/bytes.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

// Each read_number reads one number at `at`, which is not `end`, and returns its end, or null.

template <std::floating_point T>
[[gnu::noinline]] const char* read_special_number(const char* at, const char* end, T& value) {
  const std::string_view rest(at, static_cast<std::size_t>(end - at));
  constexpr T infinity = std::numeric_limits<T>::infinity();
  for (const auto& [spelling, meaning] : {std::pair<std::string_view, T>{"INF", infinity},
                                          {"-INF", -infinity},
                                          {"NaN", std::numeric_limits<T>::quiet_NaN()}}) {
    if (!rest.starts_with(spelling)) continue;
    value = meaning;
    return at + spelling.size();
  }
  return nullptr;
}

template <std::floating_point T>
[[gnu::always_inline]] inline const char* read_number(const char* at, const char* end, T& value) {
  const char* digits = at + (*at == '-' || *at == '+' ? 1 : 0);
  if (digits == end || !(is_digit(*digits) || *digits == '.')) return read_special_number(at, end, value);
  const auto [next, error] = fast_float::from_chars(*at == '+' ? digits : at, end, value);
  return error == std::errc::invalid_argument ? nullptr : next;
}

template <class T>
[[gnu::noinline]] const char* read_any_integer(const char* at, const char* end, T& value) {
  const bool negative = *at == '-';
  const char* digits = at + (negative || *at == '+' ? 1 : 0);
  if (digits == end || !is_digit(*digits)) return nullptr;
  const auto [next, error] = std::from_chars(std::is_signed_v<T> && negative ? at : digits, end, value);
  if (error != std::errc() || (std::is_unsigned_v<T> && negative && value != 0)) return nullptr;
  return next;
}

template <std::integral T>
[[gnu::always_inline]] inline const char* read_number(const char* at, const char* end, T& value) {
  const auto [next, error] = std::from_chars(at, end, value);
  return error == std::errc() ? next : read_any_integer(at, end, value);
}

}  // namespace

std::size_t count_words(std::string_view text) {
  return count_pairs(text, ' ', [](auto here, auto next) { return (here > ' ') & (next <= ' '); });
}

template <class T>
[[gnu::flatten]] bool parse_numbers_into(std::string_view text, std::span<T> values) {
  const char* at = text.data();
  const char* const end = at + text.size();
  for (T& value : values) {
    while (at != end && static_cast<unsigned char>(*at) <= ' ') {
      if (!is_xml_space(*at++)) return false;
    }
    if (at == end) return false;
    at = read_number(at, end, value);
    if (!at) return false;
    if (at != end && !is_xml_space(*at++)) return false;
  }
  return std::all_of(at, end, is_xml_space);
}

template <class T>
std::optional<T> parse_number(std::string_view text) {
  T value{};
  return parse_numbers_into(text, std::span<T>(&value, 1)) ? std::optional<T>(value) : std::nullopt;
}

template <class T>
bool parse_numbers(std::string_view text, std::vector<T>& values) {
  const std::size_t before = values.size();
  values.resize(before + count_words(text));
  if (parse_numbers_into(text, std::span<T>(values).subspan(before))) return true;
  values.resize(before);
  return false;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define DAEKIT_NUMBERS_OF(T)                                        \
  template bool parse_numbers_into(std::string_view, std::span<T>); \
  template std::optional<T> parse_number(std::string_view);         \
  template bool parse_numbers(std::string_view, std::vector<T>&);
// NOLINTEND(bugprone-macro-parentheses)
template std::optional<float> parse_number(std::string_view);
DAEKIT_NUMBERS_OF(double)
DAEKIT_NUMBERS_OF(std::int64_t)
DAEKIT_NUMBERS_OF(std::uint64_t)

}  // namespace daekit
