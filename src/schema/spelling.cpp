#include "schema/spelling.hpp"

#include <fmt/core.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <array>
#include <xercesc/util/XMLChar.hpp>
#include <xercesc/util/XMLUri.hpp>

#include "support/text.hpp"
#include "xml/characters.hpp"

namespace daekit::schema {
namespace {

bool is_among(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

/// Removes the first character from `text`, which is UTF-8, and returns its bytes.
std::string_view take_character(std::string_view& text) {
  std::size_t size = 1;
  while (size < text.size() && (static_cast<unsigned char>(text[size]) & 0xc0U) == 0x80) ++size;
  const std::string_view character = text.substr(0, size);
  text.remove_prefix(size);
  return character;
}

bool is_name_character(std::string_view character, NameKind kind, bool first) {
  first = first && kind != NameKind::token;
  if (character.size() == 1) {
    const char c = character[0];
    if (c == ':') return kind != NameKind::nc_name;
    return first ? xml::starts_ascii_name(c) : xml::continues_ascii_name(c);
  }
  if (character.size() > 3 || !utf8::is_valid(character.begin(), character.end())) return false;
  const auto unit = static_cast<XMLCh>(utf8::unchecked::peek_next(character.begin()));
  return first ? xercesc::XMLChar1_0::isFirstNameChar(unit) : xercesc::XMLChar1_0::isNameChar(unit);
}

/// Encodes each `%` that starts no escape, each `#` but the first, and all of `others`.
std::string escape_uri(std::string_view text, std::string_view others) {
  std::string escaped;
  const std::size_t fragment = text.find('#');
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool starts_escape =
        at + 2 < text.size() && is_hex_digit(text[at + 1]) && is_hex_digit(text[at + 2]);
    if ((c == '%' && !starts_escape) || (c == '#' && at != fragment) || is_among(c, others)) {
      escaped += fmt::format("%{:02X}", static_cast<unsigned>(c));
    } else {
      escaped += c;
    }
  }
  return escaped;
}

/// `text` without up to two array selectors, such as `(3)(0)`, at its end.
std::string_view without_selectors(std::string_view text) {
  for (int round = 0; round < 2 && text.ends_with(')'); ++round) {
    const std::size_t open = text.rfind('(');
    if (open == std::string_view::npos || !is_digits(text.substr(open + 1, text.size() - open - 2))) break;
    text = text.substr(0, open);
  }
  return text;
}

bool is_dotted_atoms(std::string_view text) {
  const auto is_atom_character = [](char c) {
    return is_letter(c) || is_digit(c) || is_among(c, "!#$%&'*+-/=?^_`{|}~");
  };
  const auto atoms = split(text, '.');
  return !text.empty() && std::all_of(atoms.begin(), atoms.end(), [&](std::string_view atom) {
    return !atom.empty() && std::all_of(atom.begin(), atom.end(), is_atom_character);
  });
}

constexpr std::size_t longest_guess = 47;

std::string folded(std::string_view word) {
  std::string letters = ascii_lower(word.substr(0, longest_guess));
  std::erase_if(letters, [](char c) { return is_among(c, "_- \t\r\n"); });
  return letters;
}

std::string digits_in(std::string word) {
  std::erase_if(word, [](char c) { return !is_digit(c); });
  return word;
}

/// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::array<std::array<std::size_t, longest_guess + 1>, 3> rows{};
  for (std::size_t i = 0; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    for (std::size_t j = 0; j <= b.size(); ++j) {
      row[j] = i == 0 || j == 0
                   ? i + j
                   : std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + 1);
      }
    }
  }
  return rows[a.size() % 3][b.size()];
}

}  // namespace

bool is_name(std::string_view text, NameKind kind) {
  if (text.empty()) return false;
  static constexpr std::array<bool, 256> continues_any_name = [] {
    std::array<bool, 256> table{};
    for (char c = '!'; c <= '~'; ++c) table[c] = xml::continues_ascii_name(c);
    return table;
  }();
  const auto is_plain = [](char c) { return continues_any_name[static_cast<unsigned char>(c)]; };
  if (std::all_of(text.begin(), text.end(), is_plain))
    return is_name_character(text.substr(0, 1), kind, true);
  for (bool first = true; !text.empty(); first = false) {
    if (!is_name_character(take_character(text), kind, first)) return false;
  }
  return true;
}

std::string legal_name(std::string_view text, NameKind kind) {
  std::string name;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    const bool legal = is_name_character(character, kind, false);
    if (!legal || !is_name_character(character, kind, name.empty())) name += '_';
    if (legal) name += character;
  }
  return name.empty() ? "_" : name;
}

std::string name_flaw(std::string_view text, NameKind kind) {
  for (bool first = true; !text.empty(); first = false) {
    const std::string_view character = take_character(text);
    if (is_xml_space(character[0])) return "it holds a space";
    if (!is_name_character(character, kind, false)) return "it holds " + quote(character);
    if (!is_name_character(character, kind, first)) return "it starts with " + quote(character);
  }
  return "it is empty";
}

bool is_uri(std::string_view text) {
  const auto is_plain = [](char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '-' || c == '.';
  };
  if (std::all_of(text.begin() + (text.starts_with('#') ? 1 : 0), text.end(), is_plain)) return true;
  // A validator escapes these characters before it parses; which escape they become does not matter.
  std::basic_string<XMLCh> escaped;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte <= ' ' || byte >= 0x7f || is_among(c, "<>\"{}|\\^`~")) {
      escaped.append({'%', '2', '0'});
    } else {
      escaped += byte;
    }
  }
  return xercesc::XMLUri::isValidURI(true, escaped.c_str(), true);
}

std::string legal_uri(std::string_view text) {
  for (const std::string_view others : {"", "[]", "[]:", "[]:@/?"}) {
    if (std::string escaped = escape_uri(text, others); is_uri(escaped)) return escaped;
  }
  return {};
}

bool is_sidref(std::string_view text) {
  std::string_view rest = text;
  if (rest.empty()) return false;
  // The schema's pattern lets any one character stand for the id, where it means a dot.
  const char first = take_character(rest)[0];
  if (!rest.starts_with('/') || first == '\n' || first == '\r') {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos || !is_name(text.substr(0, slash))) return false;
    rest = text.substr(slash);
  }
  const auto sids = split(without_selectors(rest.substr(1)), '/');
  return !sids.empty() &&
         std::all_of(sids.begin(), sids.end(), [](std::string_view sid) { return is_name(sid); });
}

std::string legal_sidref(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  const std::string_view path = without_selectors(text);
  std::string sidref;
  for (const std::string_view step : split(path, '/')) {
    if (step.empty()) continue;
    sidref += sidref.empty() ? (step == "." ? "." : legal_name(step)) : "/" + legal_name(step);
  }
  if (sidref.find('/') == std::string::npos) sidref = "./" + legal_name(sidref);
  return sidref.append(text.substr(path.size()));
}

bool is_email(std::string_view text) {
  const std::size_t at = text.find('@');
  return at != std::string_view::npos && is_dotted_atoms(text.substr(0, at)) &&
         is_dotted_atoms(text.substr(at + 1));
}

Guess::Guess(std::string_view written) : written_(folded(written)) {}

void Guess::offer(std::string_view candidate) {
  const std::string word = folded(candidate);
  const std::size_t length = std::max(word.size(), written_.size());
  const std::size_t allowed = length < 3 ? 0 : std::min<std::size_t>(3, (length + 2) / 4);
  if (length - std::min(word.size(), written_.size()) > allowed) return;
  const std::size_t distance = edit_distance(written_, word);
  if (distance > allowed || distance > distance_) return;
  certain_ = distance < distance_ &&
             (distance == 0 || (distance == 1 && length >= 5 && digits_in(word) == digits_in(written_)));
  if (distance < distance_) best_ = candidate;
  distance_ = distance;
}

}  // namespace daekit::schema
