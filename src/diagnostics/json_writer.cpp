#include "diagnostics/json_writer.hpp"

#include <fmt/core.h>
#include <utf8cpp/utf8.h>

#include <array>
#include <charconv>
#include <cmath>
#include <ostream>

#include "support/text.hpp"

namespace daekit {
namespace {

constexpr std::size_t json_flush_bytes = std::size_t{1} << 16U;

void append_json_string(std::string& out, std::string_view text) {
  std::string mended;
  if (!utf8::is_valid(text.begin(), text.end())) text = mended = utf8::replace_invalid(text);
  out += '"';
  for (const char* at = text.data(); at != text.data() + text.size();) {
    const char* const start = at;
    const std::uint32_t c = utf8::unchecked::next(at);
    const std::string_view bytes(start, at);
    if (c == '"' || c == '\\') {
      out += {'\\', *start};
    } else if (c == '\n') {
      out += "\\n";
    } else if (c >= ' ' && c <= '~' && c != '<') {
      out += *start;
    } else if (c == '<' || printable(bytes) != bytes) {
      out += fmt::format("\\u{:04x}", c);
    } else {
      out += bytes;
    }
  }
  out += '"';
}

}  // namespace

JsonWriter& JsonWriter::open(char opener, char closer, Layout layout) {
  token({&opener, 1});
  levels_.push_back({closer, layout});
  return *this;
}

JsonWriter& JsonWriter::end() {
  const Level level = levels_.back();
  levels_.pop_back();
  if (level.layout == Layout::lines && !level.empty) new_line();
  pending_ += level.closer;
  return flush_if_due();
}

JsonWriter& JsonWriter::flush_if_due() {
  if (levels_.empty() || pending_.size() >= json_flush_bytes) {
    out_ << pending_;
    pending_.clear();
  }
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  pending_ += ": ";
  after_key_ = true;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  separate();
  append_json_string(pending_, text);
  return flush_if_due();
}

JsonWriter& JsonWriter::value(double number) {
  if (!std::isfinite(number)) return null();
  if (number == 0) return token("0");
  std::array<char, 32> digits{};
  const char* last = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  return token({digits.data(), static_cast<std::size_t>(last - digits.data())});
}

JsonWriter& JsonWriter::value(std::span<const double> numbers) {
  array();
  for (const double number : numbers) value(number);
  return end();
}

JsonWriter& JsonWriter::value(std::span<const Diagnostic> diagnostics, bool with_excerpts) {
  array(Layout::lines);
  for (const Diagnostic& diagnostic : diagnostics) {
    const Location& place = diagnostic.location;
    object().field("code", diagnostic.code).field("severity", to_string(diagnostic.severity));
    field("message", diagnostic.message).field("file", place.file);
    field("line", place.line).field("column", place.column).field("element", place.element);
    field("hint", diagnostic.hint);
    if (with_excerpts)
      field("excerpt", diagnostic.excerpt).field("excerpt_column", diagnostic.excerpt_column);
    end();
  }
  return end();
}

JsonWriter& JsonWriter::token(std::string_view text) {
  separate();
  pending_ += text;
  return flush_if_due();
}

void JsonWriter::separate() {
  if (after_key_ || levels_.empty()) {
    after_key_ = false;
    return;
  }
  Level& level = levels_.back();
  if (!level.empty) pending_ += level.layout == Layout::lines ? "," : ", ";
  if (level.layout == Layout::lines) new_line();
  level.empty = false;
}

void JsonWriter::new_line() {
  pending_ += '\n';
  pending_.append(2 * levels_.size(), ' ');
}

}  // namespace daekit
