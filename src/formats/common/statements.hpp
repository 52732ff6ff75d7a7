// The words and statements of OBJ, MTL and ASCII STL.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace daekit {

/// Whether a word is `keyword`, which is in lower case, in any letter case.
[[nodiscard]] inline bool is_keyword(std::string_view word, std::string_view keyword) {
  if (word.size() != keyword.size()) return false;
  for (std::size_t at = 0; at < word.size(); ++at) {
    if ((word[at] >= 'A' && word[at] <= 'Z' ? word[at] - 'A' + 'a' : word[at]) != keyword[at]) return false;
  }
  return true;
}

/// Walks through a text of one statement a line. `#` starts a comment, and a backslash at the end of a line
/// continues the statement. All views point into the text, and so give their own places.
class Statements {
 public:
  explicit Statements(std::string_view text) : text_(text) {}

  /// Moves to the next statement, and returns its first word; empty at the end of the text. The statement
  /// before it must have been read to its end.
  [[nodiscard]] std::string_view next();
  /// The words that are left of this statement. Valid until the next call.
  const std::vector<std::string_view>& words();
  /// What is left of this statement, with its comment, since a name may hold `#`.
  [[nodiscard]] std::string_view rest();
  /// Whether the text ends with what has been read, without a line end.
  [[nodiscard]] bool is_at_end() const { return at_ == text_.size(); }

 private:
  void skip_blanks();
  [[nodiscard]] std::string_view word();

  std::string_view text_;
  std::size_t at_ = 0;
  std::vector<std::string_view> words_;
};

/// The rest of a statement without its comment. `#` in its first word, inside a word or before a digit starts
/// none, as in `Material #25`.
[[nodiscard]] std::string_view without_comment(std::string_view rest);

/// A name without the quotes around it, and with one space for each continuation.
[[nodiscard]] std::string plain_name(std::string_view written);

/// As `plain_name`, with a space for each no-break space.
[[nodiscard]] std::string material_name(std::string_view written);

}  // namespace daekit
