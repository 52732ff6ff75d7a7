#pragma once

#include "repair/markup/text_edits.hpp"

namespace daekit::repair {

/// A start tag that may be malformed. Names are views of the text.
struct StartTag {
  std::string_view name;
  std::vector<std::string_view> attributes;  ///< Their names, without repeats.
  TextEdits edits;                           ///< What its attributes need.
  std::size_t end = 0;                       ///< After its `>`, or where reading stopped.
  bool complete = false;                     ///< False if the text cannot be read as a tag.
  bool empty = false;                        ///< It ends in `/>`.
};

/// Reads the tag whose `<` is at `at`.
[[nodiscard]] StartTag read_start_tag(std::string_view text, std::size_t at);

/// The run of name characters at `at`.
[[nodiscard]] std::string_view name_at(std::string_view text, std::size_t at);

/// The first position from `at` that holds no white space.
[[nodiscard]] std::size_t skip_spaces(std::string_view text, std::size_t at);

}  // namespace daekit::repair
