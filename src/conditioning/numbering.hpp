#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace daekit::conditioning {

using Corners = std::vector<std::uint32_t>;

/// Numbers the rows of a table that `used` names, from 0 in the order of their first use, and equal rows
/// alike. The other rows get `unused`. A row has at most `widest_row` numbers.
struct Numbering {
  static constexpr std::uint32_t unused = ~std::uint32_t{0};
  static constexpr std::size_t widest_row = 32;

  template <class Number>
  Numbering(const std::vector<Number>& table, std::size_t width, Corners used)
      : Numbering(table.data(), table.size() / width, width * sizeof(Number), std::move(used)) {}
  /// All rows are used.
  template <class Number>
  Numbering(const std::vector<Number>& table, std::size_t width)
      : Numbering(table, width, counting(table.size() / width)) {}

  /// 0, 1, 2, ...
  [[nodiscard]] static Corners counting(std::size_t count);

  Corners number_of;  ///< By row.
  Corners row_of;     ///< By number.

 private:
  Numbering(const void* table, std::size_t rows, std::size_t row_bytes, Corners used);
};

/// The rows of each number: those from `starts[n]` up to `starts[n + 1]` in `rows`. All rows must be used.
struct Classes {
  explicit Classes(const Numbering& numbering);
  [[nodiscard]] std::span<const std::uint32_t> operator[](std::size_t number) const {
    return std::span(rows).subspan(starts[number], starts[number + 1] - starts[number]);
  }

  Corners starts;
  Corners rows;
};

}  // namespace daekit::conditioning
