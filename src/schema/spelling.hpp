// The lexical rules of names, URLs and the like, as Xerces applies them, and the nearest legal spellings.
#pragma once

#include <string>
#include <string_view>

#include "support/text.hpp"

namespace daekit::schema {

enum class NameKind {
  token,    ///< NMTOKEN: any name characters.
  name,     ///< Name: the first is no digit, `-` or `.`.
  nc_name,  ///< NCName: a name without colons.
};

[[nodiscard]] bool is_name(std::string_view text, NameKind kind = NameKind::nc_name);
/// `text` with `_` for each illegal character, and before one that cannot come first.
[[nodiscard]] std::string legal_name(std::string_view text, NameKind kind = NameKind::nc_name);
/// Why `text` is no such name: "it is empty", "it holds a space", ...
[[nodiscard]] std::string name_flaw(std::string_view text, NameKind kind);

[[nodiscard]] bool is_uri(std::string_view text);
/// `text` with as little percent-encoding added as makes it a URI.
[[nodiscard]] std::string legal_uri(std::string_view text);

[[nodiscard]] bool is_sidref(std::string_view text);
[[nodiscard]] std::string legal_sidref(std::string_view text);

[[nodiscard]] bool is_email(std::string_view text);

[[nodiscard]] constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
[[nodiscard]] constexpr bool is_hex_digit(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}
/// Finds, among the words that it is offered, the one that a misspelt word was meant to be.
class Guess {
 public:
  explicit Guess(std::string_view written);
  void offer(std::string_view candidate);

  /// Close enough to suggest; empty if none is.
  [[nodiscard]] std::string_view likely() const { return best_; }
  /// Close enough to act on: it alone differs only in letter case and punctuation, or by one slip.
  [[nodiscard]] std::string_view certain() const { return certain_ ? best_ : std::string_view{}; }

 private:
  std::string written_;
  std::string_view best_;
  std::size_t distance_ = std::string::npos;
  bool certain_ = false;
};

}  // namespace daekit::schema
