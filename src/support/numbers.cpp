#include "support/numbers.hpp"

#include <fast_float/fast_float.h>

#include <bit>
#include <charconv>
#include <limits>

#include "support/bytes.hpp"
#include "support/powers_of_ten.hpp"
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

/// Reads the leading digits of eight bytes as one machine word, without a branch, and returns how many.
[[gnu::always_inline]] inline std::size_t read_digits(const char* at, std::uint64_t& value) {
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  if constexpr (std::endian::native == std::endian::big) word = __builtin_bswap64(word);
  word ^= 0x3030303030303030;
  const std::uint64_t others = ((word + 0x7676767676767676) | word) & 0x8080808080808080;
  const std::size_t length = static_cast<std::size_t>(std::countr_zero(others)) / 8;
  word = word << (32 - 4 * length) << (32 - 4 * length);
  word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
  word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
  value = (word * 10000 + (word >> 32)) & 0xFFFFFFFF;
  return length;
}

/// Reads a number such as `-12.5`, in half of fast_float's time. Null unless its digits make an integer that
/// a double holds, so that one division gives the nearest value.
[[gnu::always_inline]] inline const char* read_plain_decimal(const char* at, const char* end, double& value) {
  constexpr std::ptrdiff_t looks_ahead = 40;
  if (end - at < looks_ahead) return nullptr;
  const std::uint64_t sign = *at == '-' ? 1 : 0;
  at += sign;
  std::uint64_t digits = 0;
  if (at[1] == '.' && is_digit(*at)) {
    digits = static_cast<std::uint64_t>(*at++ - '0');
  } else if (const std::size_t length = read_digits(at, digits); length > 0) {
    at += length;
  } else {
    return nullptr;
  }
  std::size_t places = 0;
  const auto read_more = [&] {
    std::uint64_t more = 0;
    const std::size_t length = read_digits(at + places, more);
    digits = digits * powers_of_ten[length] + more;
    places += length;
  };
  if (*at == '.') {
    ++at;
    read_more();
    if (places == 8 && digits < powers_of_ten[11]) read_more();
    if (places == 16 && digits < powers_of_ten[16]) read_more();
    at += places;
  }
  if (static_cast<unsigned char>(*at) > ' ' || places >= powers_of_ten.size() || digits >> 53 != 0)
    return nullptr;
  const double magnitude =
      static_cast<double>(static_cast<std::int64_t>(digits)) / real_powers_of_ten[places];
  value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(magnitude) | sign << 63);
  return at;
}

template <std::floating_point T>
[[gnu::always_inline]] inline const char* read_number(const char* at, const char* end, T& value) {
  if constexpr (std::is_same_v<T, double>) {
    if (const char* next = read_plain_decimal(at, end, value)) return next;
  }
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
  std::uint64_t magnitude = 0;
  const std::size_t length = end - at < 8 ? 0 : read_digits(at, magnitude);
  if (length == 0 || length == 8) return read_any_integer(at, end, value);
  value = static_cast<T>(magnitude);
  return at + length;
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
  if constexpr (std::is_integral_v<T>) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && end == text.data() + text.size()) return value;
  }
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
