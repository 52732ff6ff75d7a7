#pragma once

#include <concepts>
#include <cstdint>
#include <daekit/diagnostics/diagnostic.hpp>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace daekit {

/// Streams one JSON document, so that a report on a million links needs no tree in memory. The text reaches
/// the stream at the latest when the outermost value ends. `<` and all that is not `printable` are escaped,
/// so it is safe inside HTML and on a terminal.
class JsonWriter {
 public:
  enum class Layout : std::uint8_t { one_line, lines };

  explicit JsonWriter(std::ostream& out) : out_(out) {}

  JsonWriter& object(Layout layout = Layout::one_line) { return open('{', '}', layout); }
  JsonWriter& array(Layout layout = Layout::one_line) { return open('[', ']', layout); }
  /// Ends the innermost object or array.
  JsonWriter& end();

  JsonWriter& key(std::string_view name);
  JsonWriter& null() { return token("null"); }
  /// Bytes that are not UTF-8 become U+FFFD.
  JsonWriter& value(std::string_view text);
  JsonWriter& value(const char* text) { return value(std::string_view(text)); }
  JsonWriter& value(bool truth) { return token(truth ? "true" : "false"); }
  /// A number that is not finite becomes null.
  JsonWriter& value(double number);
  JsonWriter& value(std::integral auto number) { return token(std::to_string(number)); }
  JsonWriter& value(std::span<const double> numbers);
  JsonWriter& value(std::span<const Diagnostic> diagnostics, bool with_excerpts = false);

  template <class T>
  JsonWriter& field(std::string_view name, const T& content) {
    return key(name).value(content);
  }

 private:
  struct Level {
    char closer;
    Layout layout;
    bool empty = true;
  };

  JsonWriter& open(char opener, char closer, Layout layout);
  JsonWriter& token(std::string_view text);
  void separate();
  void new_line();
  JsonWriter& flush_if_due();

  std::ostream& out_;
  std::string pending_;
  std::vector<Level> levels_;
  bool after_key_ = false;
};

}  // namespace daekit
