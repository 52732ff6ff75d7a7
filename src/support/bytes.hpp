// Counting and searching in text, sixteen bytes at a time, with the vector types of GCC and Clang.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace daekit {

using Bytes16 = unsigned char __attribute__((vector_size(16)));

/// The number of places in `text` where `holds(byte, next_byte)`. `last_next` follows the last byte. `holds`
/// is called with single bytes and with vectors, so it must combine comparisons with `&` and `|`.
template <class Holds>
std::size_t count_pairs(std::string_view text, char last_next, Holds holds) {
  constexpr std::size_t width = sizeof(Bytes16);
  std::size_t total = 0;
  std::size_t at = 0;
  while (text.size() - at > width) {
    Bytes16 sums{};
    const std::size_t steps = std::min<std::size_t>((text.size() - at - 1) / width, 255);
    for (std::size_t step = 0; step < steps; ++step, at += width) {
      Bytes16 here;
      Bytes16 next;
      std::memcpy(&here, text.data() + at, width);
      std::memcpy(&next, text.data() + at + 1, width);
      sums -= reinterpret_cast<Bytes16>(holds(here, next));
    }
    for (std::size_t lane = 0; lane < width; ++lane) total += sums[lane];
  }
  for (; at < text.size(); ++at) {
    const char next = at + 1 < text.size() ? text[at + 1] : last_next;
    total += holds(static_cast<unsigned char>(text[at]), static_cast<unsigned char>(next)) ? 1 : 0;
  }
  return total;
}

using SignedBytes16 = signed char __attribute__((vector_size(16)));

/// The first byte from `at` for which `holds(byte)`, or else `end`. `holds` is called as by `count_pairs`,
/// but with signed bytes, so that all beyond ASCII are negative.
template <class Holds>
[[gnu::always_inline]] inline const char* find_byte(const char* at, const char* end, Holds holds) {
  for (; end - at >= 16 && std::endian::native == std::endian::little; at += 16) {
    SignedBytes16 bytes;
    std::memcpy(&bytes, at, sizeof bytes);
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(holds(bytes));
    if ((low | high) != 0) return at + (low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high)) / 8;
  }
  while (at != end && !holds(static_cast<signed char>(*at))) ++at;
  return at;
}

/// As `find_byte`, for a byte that is likely to be far.
template <class Holds>
const char* find_far_byte(const char* at, const char* end, Holds holds) {
  for (; end - at >= 64; at += 64) {
    const auto in_quarter = [&](std::size_t quarter) {
      SignedBytes16 bytes;
      std::memcpy(&bytes, at + 16 * quarter, sizeof bytes);
      return holds(bytes);
    };
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(in_quarter(0) | in_quarter(1) |
                                                                         in_quarter(2) | in_quarter(3));
    if ((low | high) != 0) break;
  }
  return find_byte(at, end, holds);
}

}  // namespace daekit
