#include "support/text.hpp"

#include <utf8cpp/utf8.h>

#include <algorithm>
#include <charconv>
#include <iterator>

#include "support/text_cursor.hpp"
#include "support/utf8.hpp"

namespace daekit {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

/// Calls `visit` with each code point, and with U+FFFD for each sequence that is not UTF-8.
template <class Visit>
void for_each_code_point(std::string_view text, Visit visit) {
  std::string mended;
  if (!utf8::is_valid(text.begin(), text.end())) text = mended = utf8::replace_invalid(text);
  for (const char* at = text.data(); at != text.data() + text.size();) visit(utf8::unchecked::next(at));
}

void append_code_point(std::string& out, char32_t c) { utf8::unchecked::append(c, std::back_inserter(out)); }

/// Removes the printable ASCII at the start of `text`, up to any character that markup gives a meaning.
std::string_view take_plain_start(std::string_view& text) {
  const auto is_plain = [](char c) {
    return c >= ' ' && c <= '~' && c != '&' && c != '<' && c != '>' && c != '"';
  };
  const std::string_view plain(text.begin(), std::find_if_not(text.begin(), text.end(), is_plain));
  text.remove_prefix(plain.size());
  return plain;
}

void append_escaped(std::string& out, std::string_view text, bool in_attribute) {
  out += take_plain_start(text);
  if (text.empty()) return;
  for_each_code_point(text, [&](char32_t c) {
    if (c == '&') {
      out += "&amp;";
    } else if (c == '<') {
      out += "&lt;";
    } else if (c == '>') {
      out += "&gt;";
    } else if (c == '"' && in_attribute) {
      out += "&quot;";
    } else if (c == '\r' || (in_attribute && (c == '\n' || c == '\t'))) {
      out += "&#" + std::to_string(c) + ';';
    } else {
      const bool illegal = (c < ' ' && c != '\n' && c != '\t') || c == 0xFFFE || c == 0xFFFF;
      append_code_point(out, illegal ? replacement_character : c);
    }
  });
}

}  // namespace

bool is_digits(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    for (end = begin; end < text.size() && !is_xml_space(text[end]);) ++end;
    if (end > begin) words.push_back(text.substr(begin, end - begin));
  }
  return words;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

bool is_one_of(std::string_view name, Names names) {
  for (;;) {
    const auto space = names.find(' ');
    if (names.substr(0, space) == name) return true;
    if (space == Names::npos) return false;
    names.remove_prefix(space + 1);
  }
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural) {
  std::string text = std::to_string(count) + ' ' + std::string(count == 1 || plural.empty() ? noun : plural);
  if (count != 1 && plural.empty()) text += 's';
  return text;
}

std::string quote(std::string_view text) {
  const std::string_view shown = truncate_utf8(text, 80);
  return '\'' + std::string(shown) + (shown.size() < text.size() ? "…'" : "'");
}

std::string printable(std::string_view text) {
  std::string out(take_plain_start(text));
  for_each_code_point(text, [&](char32_t c) {
    const bool control = c < ' ' || (c >= 0x7F && c < 0xA0);
    const bool redirects = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    if (c == '\t' || c == '\n' || c == '\r') {
      out += ' ';
    } else {
      append_code_point(out, control || redirects ? replacement_character : c);
    }
  });
  return out;
}

void append_xml_text(std::string& out, std::string_view text) { append_escaped(out, text, false); }

void append_xml_attribute(std::string& out, std::string_view text) { append_escaped(out, text, true); }

std::string percent_decode(std::string_view url) {
  std::string out;
  for (std::size_t i = 0; i < url.size(); ++i) {
    unsigned char byte = 0;
    const bool escape = url[i] == '%' && i + 2 < url.size() &&
                        std::from_chars(&url[i + 1], &url[i + 1] + 2, byte, 16).ptr == &url[i + 1] + 2;
    out += escape ? static_cast<char>(byte) : url[i];
    if (escape) i += 2;
  }
  return out;
}

std::string file_name_in(std::string_view url) {
  const std::string path = percent_decode(url);
  return path.substr(path.find_last_of("/\\") + 1);
}

std::string percent_encode(std::string_view path) {
  constexpr std::string_view hex = "0123456789ABCDEF";
  std::string out;
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    const bool alphanumeric = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    if (alphanumeric || std::string_view("-._~/").find(c) != std::string_view::npos) {
      out += c;
    } else {
      out += {'%', hex[byte >> 4U], hex[byte & 15U]};
    }
  }
  return out;
}

}  // namespace daekit
