#include <fmt/core.h>

#include <algorithm>

#include "diagnostics/codes/reading.hpp"
#include "repair/markup/text_edits.hpp"
#include "repair/repair.hpp"
#include "support/text.hpp"
#include "support/text_cursor.hpp"

namespace daekit::repair {
namespace {

std::string describe_edit(const TextEdit& edit, std::string_view old) {
  switch (edit.fault) {
    case MarkupFault::encoding:
      return fmt::format("the text is not UTF-8; it is read as Windows-1252, which gives {}",
                         quote(edit.replacement));
    case MarkupFault::control_character:
      return "a control character that XML does not allow is replaced by a space";
    case MarkupFault::unescaped:
      return fmt::format("{} is not escaped; it is read as text", quote(old));
    case MarkupFault::html_entity:
      return fmt::format("XML does not define the entity {}; it is read as in HTML", quote(old));
    case MarkupFault::repeated_attribute:
      return fmt::format("an attribute is repeated; the first is kept and {} is removed", quote(old));
    case MarkupFault::unquoted_value:
      return fmt::format("the attribute value {} has no quotes; they are added", quote(old));
    case MarkupFault::missing_space:
      return "two attributes have no space between them; one is added";
    case MarkupFault::undeclared_prefix:
      return fmt::format("the namespace prefix {} is not declared; a declaration is added", quote(old));
    case MarkupFault::empty_namespace:
      return fmt::format("{} binds a prefix to no namespace; it is removed", quote(old));
    case MarkupFault::element_name:
      return fmt::format("{} is not a legal element name; it becomes {}", quote(old),
                         quote(edit.replacement));
    case MarkupFault::end_tag_case:
      return fmt::format("the end tag {} is read as {}", quote(old), quote(edit.replacement));
    case MarkupFault::hyphens_in_comment:
      return "a comment holds '--'; spaces are put between the hyphens";
    case MarkupFault::declaration:
      return "the XML declaration is malformed or is not first in the file; it is skipped";
    case MarkupFault::outside_root:
      return fmt::format("the text {} lies outside the root element; it is removed",
                         quote(printable(old.substr(0, 200))));
    case MarkupFault::none:
      break;
  }
  return {};
}

/// A run of NULs is padding at the end of a name or of the file; anywhere else it stands for lost bytes.
bool has_hole(std::string_view text, std::string_view root, const TextEdits& edits) {
  const std::size_t root_end = text.rfind(root);
  return std::any_of(edits.begin(), edits.end(), [&](const TextEdit& edit) {
    if (edit.at == 0 || edit.at > root_end || text.substr(edit.at, 2) != std::string_view("\0\0", 2))
      return false;
    const char before = text[edit.at - 1];
    const char after = text[edit.at + edit.length];
    return after != '"' && after != '\'' &&
           (after != '<' || is_xml_space(before) || (before >= '0' && before <= '9'));
  });
}

}  // namespace

std::string apply_edits(std::string_view text, TextEdits edits, const std::string& file, Reporter& reporter) {
  std::stable_sort(edits.begin(), edits.end(),
                   [](const TextEdit& a, const TextEdit& b) { return a.at < b.at; });
  std::string out;
  out.reserve(text.size() + 8 * edits.size());
  TextCursor cursor(text);
  std::size_t copied = 0;
  for (const TextEdit& edit : edits) {
    cursor.move_to(edit.at);
    const std::string_view old = text.substr(edit.at, edit.length);
    if (edit.fault != MarkupFault::none) {
      reporter.add(Severity::warning,
                   edit.fault == MarkupFault::encoding ? codes::wrong_encoding : codes::not_well_formed,
                   Location{file, cursor.line(), cursor.column()}, describe_edit(edit, old));
    }
    out.append(text.substr(copied, edit.at - copied)).append(edit.replacement);
    copied = edit.at + edit.length;
    std::copy_if(old.begin(), old.end(), std::back_inserter(out),
                 [](char c) { return c == '\n' || c == '\r'; });
  }
  return out.append(text.substr(copied));
}

}  // namespace daekit::repair

namespace daekit {

std::optional<std::string> mend_markup(std::string_view text, const std::string& file, Reporter& reporter,
                                       std::string_view root) {
  if (text.find(root) == std::string_view::npos) return std::nullopt;
  Reporter mends;
  std::optional<std::string> mended;
  if (repair::TextEdits edits = repair::character_edits(text); !edits.empty()) {
    if (repair::has_hole(text, root, edits)) return std::nullopt;
    mended = repair::apply_edits(text, std::move(edits), file, mends);
    text = *mended;
  }
  std::optional<repair::TextEdits> edits = repair::tag_edits(text, root);
  if (!edits) return std::nullopt;
  if (!edits->empty()) mended = repair::apply_edits(text, std::move(*edits), file, mends);
  reporter.append(mends.take());
  return mended;
}

std::optional<std::string> mend_comments(std::string_view text, std::string_view root) {
  using enum repair::MarkupFault;
  std::optional<repair::TextEdits> edits = repair::tag_edits(text, root);
  const auto is_other = [](const auto& edit) {
    return edit.fault != hyphens_in_comment && edit.fault != none;
  };
  if (!edits || edits->empty() || std::any_of(edits->begin(), edits->end(), is_other)) return std::nullopt;
  Reporter unheard;
  return repair::apply_edits(text, std::move(*edits), {}, unheard);
}

}  // namespace daekit
