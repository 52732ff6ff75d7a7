#include "formats/common/statements.hpp"

#include "support/text.hpp"

namespace daekit {
namespace {

bool ends_statement(char c) { return c == '\n' || c == '\r'; }

/// The length of the no-break space, the byte order mark of a joined file, or the blank or control character
/// at `at`; else 0.
std::size_t blank_length(std::string_view text, std::size_t at) {
  const auto byte = static_cast<unsigned char>(text[at]);
  if (byte < 0x80) return byte <= ' ' && !ends_statement(text[at]) ? 1 : 0;
  return text.substr(at, 2) == "\xC2\xA0" ? 2 : text.substr(at, 3) == "\xEF\xBB\xBF" ? 3 : 0;
}

/// The length of the backslash at `at` with the line end that it escapes; else 0.
std::size_t continuation_length(std::string_view text, std::size_t at) {
  if (text[at] != '\\') return 0;
  const std::size_t end = text.find_first_not_of(" \t", at + 1);
  if (end == std::string_view::npos || !ends_statement(text[end])) return 0;
  return end - at + (text.substr(end, 2) == "\r\n" ? 2 : 1);
}

}  // namespace

void Statements::skip_blanks() {
  while (at_ < text_.size()) {
    const std::size_t gap = blank_length(text_, at_) + continuation_length(text_, at_);
    if (gap == 0) break;
    at_ += gap;
  }
}

std::string_view Statements::word() {
  skip_blanks();
  if (at_ < text_.size() && text_[at_] == '#') {
    while (at_ < text_.size() && !ends_statement(text_[at_])) ++at_;
  }
  const std::size_t start = at_;
  for (; at_ < text_.size(); ++at_) {
    const char c = text_[at_];
    if (c >= '-' && c <= '9') continue;
    if (ends_statement(c) || blank_length(text_, at_) + continuation_length(text_, at_) > 0) break;
    // The Windows runtime writes NaN as `-1.#IND00`.
    if (c == '#' && text_[at_ - 1] != '.' && text_[at_ - 1] != ',') break;
  }
  return text_.substr(start, at_ - start);
}

std::string_view Statements::next() {
  for (; at_ < text_.size(); ++at_) {
    if (const std::string_view first = word(); !first.empty() || is_at_end()) return first;
  }
  return {};
}

const std::vector<std::string_view>& Statements::words() {
  words_.clear();
  for (std::string_view one = word(); !one.empty(); one = word()) words_.push_back(one);
  return words_;
}

std::string_view Statements::rest() {
  skip_blanks();
  const std::size_t start = at_;
  bool is_comment = false;
  while (at_ < text_.size() && !ends_statement(text_[at_])) {
    is_comment = is_comment || text_.substr(at_, 3) == " # ";
    at_ += is_comment ? 1 : std::max<std::size_t>(continuation_length(text_, at_), 1);
  }
  std::size_t end = at_;
  while (end > start && static_cast<unsigned char>(text_[end - 1]) <= ' ') --end;
  return text_.substr(start, end - start);
}

std::string_view without_comment(std::string_view rest) {
  if (rest == "#" || rest.starts_with("# ")) return rest.substr(0, 0);
  bool is_quoted = rest.starts_with('"');
  for (std::size_t at = 1; at < rest.size(); ++at) {
    if (rest[at] == '"') is_quoted = !is_quoted;
    if (!is_quoted && rest[at] == '#' && is_xml_space(rest[at - 1]) &&
        (at + 1 == rest.size() || !is_digit(rest[at + 1])))
      return trim(rest.substr(0, at));
  }
  return rest;
}

std::string plain_name(std::string_view written) {
  std::string joined;
  for (std::size_t at = 0; at < written.size();) {
    if (const std::size_t length = continuation_length(written, at)) {
      while (!joined.empty() && is_xml_space(joined.back())) joined.pop_back();
      joined += ' ';
      at = written.find_first_not_of(" \t", at + length);
    } else {
      joined += written[at++];
    }
  }
  const std::string_view name = trim(joined);
  const bool is_quoted =
      name.size() >= 2 && name.front() == name.back() && (name[0] == '"' || name[0] == '\'');
  return std::string(is_quoted ? name.substr(1, name.size() - 2) : name);
}

std::string material_name(std::string_view written) {
  std::string name(written);
  for (std::size_t at = 0; (at = name.find("\xC2\xA0", at)) != std::string::npos;) name.replace(at, 2, " ");
  return plain_name(name);
}

}  // namespace daekit
