#include "conditioning/numbering.hpp"

#include <meshoptimizer.h>

#include <numeric>

namespace daekit::conditioning {

Corners Numbering::counting(std::size_t count) {
  Corners numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

Numbering::Numbering(const void* table, std::size_t rows, std::size_t row_bytes, Corners used)
    : number_of(rows, unused) {
  if (used.empty()) return;
  while (used.size() % 3 != 0) used.push_back(used.back());  // meshoptimizer expects triangles.
  row_of.resize(
      meshopt_generateVertexRemap(number_of.data(), used.data(), used.size(), table, rows, row_bytes));
  for (auto row = static_cast<std::uint32_t>(rows); row-- > 0;) {
    if (number_of[row] != unused) row_of[number_of[row]] = row;
  }
}

Classes::Classes(const Numbering& numbering)
    : starts(numbering.row_of.size() + 1), rows(numbering.number_of.size()) {
  for (const std::uint32_t number : numbering.number_of) ++starts[number];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (auto row = static_cast<std::uint32_t>(rows.size()); row-- > 0;)
    rows[--starts[numbering.number_of[row]]] = row;
}

}  // namespace daekit::conditioning
