// Lines and columns in UTF-8 text. LF, CR LF and CR each end a line, and a column is a code point.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace daekit {

/// How far a piece of text moves a cursor.
struct Extent {
  std::size_t line_ends = 0;
  std::size_t columns = 0;  ///< After the last line end.
};

/// `next` is the byte after the piece.
[[nodiscard]] Extent measure(std::string_view piece, char next);
[[nodiscard]] Extent operator+(const Extent& first, const Extent& second);

/// A byte of a text, with its line and column, both from 1.
struct TextPlace {
  std::size_t offset = 0;
  std::uint32_t line = 1;
  std::uint32_t column = 1;
};

/// A place in a text. It only moves forward, so that visiting many places costs one pass.
class TextCursor {
 public:
  explicit TextCursor(std::string_view text, const TextPlace& start = {})
      : text_(text), offset_(start.offset), passed_{start.line - 1, start.column - 1} {}

  void move_to(std::size_t offset);
  /// Stops early at the end of that line, or of the text.
  void move_to(std::size_t line, std::size_t column);

  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] std::size_t line() const { return passed_.line_ends + 1; }
  [[nodiscard]] std::size_t column() const { return passed_.columns + 1; }

 private:
  [[nodiscard]] Extent extent_to(std::size_t offset) const;

  std::string_view text_;
  std::size_t offset_;
  Extent passed_;
};

[[nodiscard]] constexpr bool is_continuation_byte(char c) {
  return (static_cast<unsigned char>(c) & 0xC0) == 0x80;
}

}  // namespace daekit
