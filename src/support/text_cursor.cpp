#include "support/text_cursor.hpp"

#include <tuple>

#include "support/bytes.hpp"

namespace daekit {

Extent measure(std::string_view piece, char next) {
  Extent extent;
  extent.line_ends = count_pairs(piece, next, [](auto here, auto following) {
    return (here == '\n') | ((here == '\r') & (following != '\n'));
  });
  if (extent.line_ends > 0) {
    std::size_t start = piece.size() - (piece.back() == '\r' && next == '\n' ? 1 : 0);
    constexpr std::size_t block = 256;
    const auto is_line_end = [](auto here, auto) { return (here == '\n') | (here == '\r'); };
    while (start > block && count_pairs(piece.substr(start - block, block), next, is_line_end) == 0)
      start -= block;
    while (piece[start - 1] != '\n' && piece[start - 1] != '\r') --start;
    piece.remove_prefix(start);
  }
  extent.columns = count_pairs(piece, next, [](auto here, auto) { return (here & 0xC0) != 0x80; });
  return extent;
}

Extent operator+(const Extent& first, const Extent& second) {
  return {first.line_ends + second.line_ends, second.columns + (second.line_ends > 0 ? 0 : first.columns)};
}

Extent TextCursor::extent_to(std::size_t offset) const {
  return measure(text_.substr(offset_, offset - offset_), offset < text_.size() ? text_[offset] : '\0');
}

void TextCursor::move_to(std::size_t offset) {
  passed_ = passed_ + extent_to(offset);
  offset_ = offset;
}

void TextCursor::move_to(std::size_t line, std::size_t column) {
  if (line == this->line() && column == this->column()) return;
  for (const std::size_t step : {std::size_t{16384}, std::size_t{128}, std::size_t{1}}) {
    while (text_.size() - offset_ >= step) {
      const Extent reached = passed_ + extent_to(offset_ + step);
      if (std::tuple(reached.line_ends + 1, reached.columns + 1) > std::tuple(line, column)) break;
      offset_ += step;
      passed_ = reached;
    }
  }
}

}  // namespace daekit
