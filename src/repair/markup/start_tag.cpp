#include "repair/markup/start_tag.hpp"

#include <set>

#include "support/text.hpp"

namespace daekit::repair {
namespace {

bool is_name_byte(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == ':' ||
         c == '-' || c == '.' || static_cast<unsigned char>(c) >= 0x80;
}

bool closes_tag(std::string_view rest) { return rest.starts_with('>') || rest.starts_with("/>"); }

/// Whether the quote before `at` ends a value: the tag's end or another attribute follows it.
bool ends_value(std::string_view text, std::size_t at) {
  const std::size_t next = skip_spaces(text, at);
  if (closes_tag(text.substr(next))) return true;
  const std::string_view name = name_at(text, next);
  return !name.empty() && text.substr(skip_spaces(text, next + name.size())).starts_with('=');
}

/// Reads the value whose opening quote is at `tag.end`.
bool read_quoted_value(std::string_view text, StartTag& tag) {
  const char mark = text[tag.end];
  bool holds_quote = false;
  bool spans_markup = false;  // With a quote as well, the likelier fault is a missing quote.
  for (std::size_t& at = ++tag.end; at < text.size() && !(holds_quote && spans_markup); ++at) {
    const char c = text[at];
    if (c == mark && ends_value(text, at + 1)) {
      ++at;
      return true;
    }
    if (c == mark) {
      holds_quote = true;
      tag.edits.push_back({at, 1, mark == '"' ? "&quot;" : "&apos;", MarkupFault::unescaped});
    } else if (c == '<') {
      spans_markup = spans_markup || text.substr(at).starts_with("</");
      tag.edits.push_back({at, 1, "&lt;", MarkupFault::unescaped});
    } else if (c == '&') {
      if (auto edit = ampersand_edit(text, at)) tag.edits.push_back(std::move(*edit));
    } else if (c == '\n' || (c == '>' && text.substr(skip_spaces(text, at + 1)).starts_with('<'))) {
      spans_markup = true;
    }
  }
  return false;
}

bool read_bare_value(std::string_view text, StartTag& tag) {
  const std::size_t start = tag.end;
  for (; tag.end < text.size() && !is_xml_space(text[tag.end]) && !closes_tag(text.substr(tag.end));
       ++tag.end) {
    if (std::string_view("<\"'=").find(text[tag.end]) != std::string_view::npos) return false;
  }
  std::string quoted = "\"";
  append_xml_attribute(quoted, text.substr(start, tag.end - start));
  tag.edits.push_back({start, tag.end - start, quoted + '"', MarkupFault::unquoted_value});
  return true;
}

}  // namespace

std::string_view name_at(std::string_view text, std::size_t at) {
  std::size_t end = at;
  while (end < text.size() && is_name_byte(text[end])) ++end;
  return text.substr(at, end - at);
}

std::size_t skip_spaces(std::string_view text, std::size_t at) {
  while (at < text.size() && is_xml_space(text[at])) ++at;
  return at;
}

StartTag read_start_tag(std::string_view text, std::size_t at) {
  StartTag tag;
  tag.name = name_at(text, at + 1);
  tag.end = at + 1 + tag.name.size();
  if (tag.name.empty()) return tag;
  std::set<std::string_view> seen;
  for (;;) {
    const std::size_t start = skip_spaces(text, tag.end);
    if (closes_tag(text.substr(start))) {
      tag.empty = text[start] == '/';
      tag.end = start + (tag.empty ? 2 : 1);
      tag.complete = true;
      return tag;
    }
    const std::size_t earlier_edits = tag.edits.size();
    if (start == tag.end) tag.edits.push_back({start, 0, " ", MarkupFault::missing_space});
    const std::string_view name = name_at(text, start);
    tag.end = skip_spaces(text, start + name.size());
    if (name.empty() || !text.substr(tag.end).starts_with('=')) return tag;
    tag.end = skip_spaces(text, tag.end + 1);
    if (tag.end == text.size()) return tag;
    const std::size_t value_start = tag.end;
    const bool quoted = text[tag.end] == '"' || text[tag.end] == '\'';
    if (!(quoted ? read_quoted_value(text, tag) : read_bare_value(text, tag))) return tag;
    const bool binds_nothing = name.starts_with("xmlns:") && quoted && tag.end == value_start + 2;
    if (!binds_nothing && seen.insert(name).second) {
      tag.attributes.push_back(name);
    } else {
      tag.edits.resize(earlier_edits);
      tag.edits.push_back({start, tag.end - start, "",
                           binds_nothing ? MarkupFault::empty_namespace : MarkupFault::repeated_attribute});
    }
  }
}

}  // namespace daekit::repair
