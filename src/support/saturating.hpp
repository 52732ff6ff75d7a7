#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace daekit {

/// Arithmetic on counts that a file claims. It stops at the largest value, which no list reaches.
[[nodiscard]] constexpr std::uint64_t saturating_sum(std::uint64_t a, std::uint64_t b) {
  return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}
[[nodiscard]] constexpr std::uint64_t saturating_product(std::uint64_t a, std::uint64_t b) {
  return b != 0 && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

/// For a system whose sizes have 32 bits, as WebAssembly's do.
[[nodiscard]] constexpr std::size_t saturating_size(std::uint64_t count) {
  return static_cast<std::size_t>(std::min<std::uint64_t>(count, SIZE_MAX));
}

}  // namespace daekit
