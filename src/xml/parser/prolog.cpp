#include "xml/parser/prolog.hpp"

#include <optional>

#include "xml/characters.hpp"

namespace daekit::parser {
namespace {

/// Removes ` name="value"` from the start of `text`, if it is there, and gives the value.
std::optional<std::string_view> take_setting(std::string_view& text, std::string_view name) {
  const std::size_t equals = text.find('=');
  const std::size_t open = text.find_first_of("\"'");
  if (open == text.npos || equals > open || !is_xml_space(text[0]) || trim(text.substr(0, equals)) != name ||
      trim(text.substr(equals, open - equals)) != "=")
    return std::nullopt;
  const std::size_t close = text.find(text[open], open + 1);
  if (close == text.npos) return std::nullopt;
  const std::string_view value = text.substr(open + 1, close - open - 1);
  text.remove_prefix(close + 1);
  return value;
}

bool is_encoding_name(std::string_view name) {
  return !name.empty() && name[0] != '_' && xml::starts_ascii_name(name[0]) &&
         std::ranges::all_of(name, xml::continues_ascii_name);
}

}  // namespace

std::string_view plain_declaration(std::string_view text) {
  constexpr std::string_view opening = "<?xml";
  const std::size_t end = text.starts_with(opening) ? text.find("?>") : text.npos;
  if (end == text.npos) return {};
  std::string_view settings = text.substr(opening.size(), end - opening.size());
  const bool is_plain = take_setting(settings, "version") == "1.0" &&
                        is_encoding_name(take_setting(settings, "encoding").value_or("UTF-8")) &&
                        is_one_of(take_setting(settings, "standalone").value_or("no"), {"yes", "no"}) &&
                        trim(settings).empty();
  return text.substr(0, is_plain ? end + 2 : 0);
}

Doctype find_doctype(std::string_view text) {
  if (!text.starts_with("<!DOCTYPE")) return {};
  bool is_in_subset = false;
  for (std::size_t at = 1; at < text.size();) {
    const std::string_view rest = text.substr(at);
    const auto skip_past = [&](std::string_view closing, std::size_t opening_size) {
      at = std::min(text.find(closing, at + opening_size), text.size()) + closing.size();
    };
    if (rest[0] == '"' || rest[0] == '\'') {
      skip_past(rest.substr(0, 1), 1);
    } else if (rest.starts_with("<!--")) {
      skip_past("-->", 4);
    } else if (rest.starts_with("<?")) {
      skip_past("?>", 2);
    } else if (rest.starts_with("<!ENTITY")) {
      return {.entity = rest.data()};
    } else if (rest[0] == '>' && !is_in_subset) {
      return {text.substr(0, at + 1)};
    } else {
      is_in_subset = rest[0] == '[' || (is_in_subset && rest[0] != ']');
      ++at;
    }
  }
  return {};
}

}  // namespace daekit::parser
