// Changes to the text of a document, collected first so that a text that cannot be mended reports none.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "diagnostics/reporter.hpp"

namespace daekit::repair {

enum class MarkupFault : std::uint8_t {
  none,  ///< The edit completes another, and is not reported.
  encoding,
  control_character,
  unescaped,
  html_entity,
  repeated_attribute,
  unquoted_value,
  missing_space,
  undeclared_prefix,
  empty_namespace,
  element_name,
  end_tag_case,
  hyphens_in_comment,
  declaration,
  outside_root,
};

struct TextEdit {
  std::size_t at;
  std::size_t length;  ///< Of what is replaced; its line ends are kept.
  std::string replacement;
  MarkupFault fault;
};

using TextEdits = std::vector<TextEdit>;

/// Applies edits that do not overlap, with a warning for each.
[[nodiscard]] std::string apply_edits(std::string_view text, TextEdits edits, const std::string& file,
                                      Reporter& reporter);

/// The edits that turn bytes into UTF-8 that XML allows. A stray byte is read as Windows-1252.
[[nodiscard]] TextEdits character_edits(std::string_view text);

/// The edit, if one is needed, for the `&` at `at`.
[[nodiscard]] std::optional<TextEdit> ampersand_edit(std::string_view text, std::size_t at);

/// The edits that make the tags of a document with this root well formed; nothing if its structure is in
/// doubt.
[[nodiscard]] std::optional<TextEdits> tag_edits(std::string_view text, std::string_view root);

}  // namespace daekit::repair
