#include "xml/characters.hpp"

#include <utf8cpp/utf8.h>

#include <charconv>
#include <iterator>

#include "support/bytes.hpp"
#include "support/text_cursor.hpp"

namespace daekit::xml {

std::optional<std::uint32_t> referenced_by(std::string_view name) {
  for (const auto& [entity, meaning] : {std::pair<std::string_view, std::uint32_t>{"amp", '&'},
                                        {"lt", '<'},
                                        {"gt", '>'},
                                        {"quot", '"'},
                                        {"apos", '\''}}) {
    if (name == entity) return meaning;
  }
  if (!name.starts_with('#')) return std::nullopt;
  const bool is_hex = name.starts_with("#x");
  name.remove_prefix(is_hex ? 2 : 1);
  std::uint32_t code = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), code, is_hex ? 16 : 10);
  return error == std::errc() && end == name.data() + name.size() ? std::optional(code) : std::nullopt;
}

bool append_unescaped(std::string& out, std::string_view raw, Quoting quoting) {
  const char* const end = raw.data() + raw.size();
  for (const char* at = raw.data();;) {
    const char* const special =
        find_byte(at, end, [](auto c) { return (c < ' ') | (c == '&') | (c == '<') | (c == ']'); });
    out.append(at, special);
    if (special == end) return true;
    at = special + 1;
    std::uint32_t code = static_cast<unsigned char>(*special);
    if (code >= 0x80) {
      at = std::find_if_not(at, end, is_continuation_byte);
      if (!utf8::is_valid(special, at)) return false;
      code = utf8::unchecked::peek_next(special);
    } else if (code == '&' && quoting != Quoting::verbatim) {
      at = std::find(at, end, ';');
      if (at == end) return false;
      code = referenced_by({special + 1, at++}).value_or(0);
    } else if (is_xml_space(*special)) {
      if (code == '\r' && at != end && *at == '\n') ++at;
      if (quoting == Quoting::attribute) code = ' ';
      if (code == '\r') code = '\n';
    } else if (quoting == Quoting::attribute ? code == '<'
                                             : std::string_view(special, end).starts_with("]]>")) {
      return false;
    }
    if (!is_character(code)) return false;
    utf8::unchecked::append(code, std::back_inserter(out));
  }
}

bool is_collapsed(std::string_view text) {
  bool follows_space = true;
  for (const char c : text) {
    if (is_xml_space(c) && (follows_space || c != ' ')) return false;
    follows_space = c == ' ';
  }
  return text.empty() || !follows_space;
}

std::string collapse(std::string_view text) {
  std::string collapsed(trim(text));
  std::ranges::replace_if(
      collapsed, [](char c) { return is_xml_space(c); }, ' ');
  collapsed.erase(
      std::unique(collapsed.begin(), collapsed.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
      collapsed.end());
  return collapsed;
}

}  // namespace daekit::xml
