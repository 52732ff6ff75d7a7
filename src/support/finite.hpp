#pragma once

#include <bit>
#include <cstdint>
#include <span>

namespace daekit {

/// Without branches, in blocks of a fixed size, so that it is vectorised at -O2.
[[nodiscard]] inline bool all_finite(std::span<const double> values) {
  // Adding 1 to the exponent carries into the sign bit only if all of the exponent's bits are set.
  const auto carry = [](double value) {
    constexpr std::uint64_t exponent = 0x7FFULL << 52U;
    return (std::bit_cast<std::uint64_t>(value) & exponent) + (1ULL << 52U);
  };
  constexpr std::size_t block = 64;
  std::uint64_t carries = 0;
  for (; values.size() >= block; values = values.subspan(block)) {
    for (std::size_t i = 0; i < block; ++i) carries |= carry(values[i]);
  }
  for (const double value : values) carries |= carry(value);
  return carries >> 63U == 0;
}

}  // namespace daekit
