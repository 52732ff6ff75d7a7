// The texts are those of std::to_chars. Dragonbox finds the digits of the common ones sooner.
#include <dragonbox/dragonbox.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

#include "support/numbers.hpp"
#include "support/powers_of_ten.hpp"

namespace daekit {
namespace {

[[gnu::always_inline]] inline int count_digits(std::uint64_t value) {
  const auto fewest = static_cast<std::size_t>(std::bit_width(value | 1)) * 1233 >> 12;  // Times log10(2).
  return static_cast<int>(fewest) + ((value | 1) >= powers_of_ten[fewest] ? 1 : 0);
}

/// Writes the last `count` of a value's eight digits, from one machine word.
[[gnu::always_inline]] inline char* write_short_digits(char* out, std::uint64_t value, int count) {
  std::uint64_t word = value / 10'000 | (value % 10'000) << 32;
  std::uint64_t high = (word * 10'486 >> 20) & 0x0000007F0000007F;
  word = high | (word - 100 * high) << 16;
  high = (word * 103 >> 10) & 0x000F000F000F000F;
  word = (high | (word - 10 * high) << 8 | 0x3030303030303030) >> (64 - 8 * count);
  if constexpr (std::endian::native == std::endian::big) word = __builtin_bswap64(word);
  std::memcpy(out, &word, sizeof word);
  return out + count;
}

[[gnu::always_inline]] inline char* write_digits(char* out, std::uint64_t value, int count) {
  constexpr std::uint64_t eight = powers_of_ten[8];
  if (count <= 8) return write_short_digits(out, value, count);
  if (count > 16) out = write_short_digits(out, value / (eight * eight), count - 16);
  out = write_short_digits(out, value / eight % eight, std::min(count - 8, 8));
  return write_short_digits(out, value % eight, 8);
}

template <std::floating_point T>
[[gnu::noinline]] char* write_rare_real(char* out, T value) {
  if (std::isfinite(value)) return std::to_chars(out, out + number_room, value).ptr;
  const std::string_view spelling = std::isnan(value) ? "NaN" : value < 0 ? "-INF" : "INF";
  return std::copy(spelling.begin(), spelling.end(), out);
}

template <std::floating_point T>
[[gnu::always_inline]] inline char* write_any(char* const start, T value) {
  if (!(std::abs(value) < T{100'000})) return write_rare_real(start, value);
  *start = '-';
  char* const out = start + (std::signbit(value) ? 1 : 0);
  if (const auto whole = static_cast<std::int32_t>(value); static_cast<T>(whole) == value) {
    const auto magnitude = static_cast<std::uint64_t>(std::abs(whole));
    return write_short_digits(out, magnitude, count_digits(magnitude));
  }
  const auto decimal = jkj::dragonbox::to_decimal(value, jkj::dragonbox::policy::sign::ignore);
  const int digits = count_digits(decimal.significand);
  const int before_point = digits + decimal.exponent;
  if (before_point > 0) {
    char* const end = write_digits(out + 1, decimal.significand, digits);
    for (int at = 0; at < before_point; ++at) out[at] = std::exchange(out[at + 1], '.');
    return end;
  }
  if (-before_point > (digits > 1 ? 3 : 2)) return write_rare_real(start, value);  // An exponent is shorter.
  std::copy_n("0.000000", 8, out);
  return write_digits(out + 2 - before_point, decimal.significand, digits);
}

template <std::integral T>
[[gnu::always_inline]] inline char* write_any(char* out, T value) {
  auto magnitude = static_cast<std::uint64_t>(value);
  if (std::cmp_less(value, 0)) {
    *out++ = '-';
    magnitude = 0 - magnitude;
  }
  return write_digits(out, magnitude, count_digits(magnitude));
}

template <class T>
std::string text_of_number(T value) {
  std::array<char, number_room> buffer;
  return {buffer.data(), write_number(buffer.data(), value)};
}

}  // namespace

template <class T>
char* write_number(char* out, T value) {
  return write_any(out, value);
}

template <class T>
[[gnu::flatten]] void append_numbers(std::string& out, std::span<const T> values) {
  std::array<char, 4096> buffer;
  char* at = buffer.data();
  for (const T value : values) {
    if (at >= &buffer.back() - number_room) {
      out.append(buffer.data(), at);
      at = buffer.data();
    }
    at = write_any(at, value);
    *at++ = ' ';
  }
  if (!values.empty()) out.append(buffer.data(), at - 1);
}

std::string format_number(double value) { return text_of_number(value); }
std::string format_number(float value) { return text_of_number(value); }

double widened(float value) {
  if (value == 0 || !std::isfinite(value)) return value;
  const auto decimal = jkj::dragonbox::to_decimal(value, jkj::dragonbox::policy::sign::ignore);
  double wide = 0;
  if (const auto places = static_cast<std::size_t>(-decimal.exponent); places < powers_of_ten.size()) {
    // Both numbers are exact, so their quotient is rounded as the text would be.
    wide = std::copysign(decimal.significand / real_powers_of_ten[places], value);
  } else {
    wide = parse_number<double>(format_number(value)).value_or(value);
  }
  return static_cast<float>(wide) == value ? wide : value;
}

template char* write_number(char*, float);
template char* write_number(char*, double);
template char* write_number(char*, std::int64_t);
template char* write_number(char*, std::uint64_t);
template void append_numbers(std::string&, std::span<const double>);
template void append_numbers(std::string&, std::span<const std::int64_t>);
template void append_numbers(std::string&, std::span<const std::uint64_t>);

}  // namespace daekit
