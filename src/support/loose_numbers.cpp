#include "support/loose_numbers.hpp"

#include <algorithm>
#include <limits>

#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// `word` is in lower case and has no sign.
std::optional<double> read_non_finite(std::string_view word) {
  const bool windows = word.starts_with("1.#") || word.starts_with("1,#");
  if (word == "inf" || word == "infinity" || word == "∞" ||
      (windows && (word.substr(3).starts_with("inf") || word.substr(3) == "j" || word.substr(3) == "io"))) {
    return std::numeric_limits<double>::infinity();
  }
  if (windows || word == "nan" || word == "qnan" || word == "snan" || word == "nanq" || word == "nans" ||
      word.starts_with("nan(")) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  return std::nullopt;
}

/// Removes the marks between thousands from `1,234.5` or `1.234,5`, if they stand where such marks do.
void remove_grouping(std::string& word) {
  const std::size_t first = word.find_first_of(",.");
  const std::size_t last = word.find_last_of(",.");
  if (first == last || first == 0 || first > 3) return;
  const char mark = word[first];
  const std::size_t end = word[last] == mark ? word.size() : last;
  if ((end - first) % 4 != 0) return;
  for (std::size_t at = first; at < end; ++at) {
    if ((at - first) % 4 == 0 ? word[at] != mark : !is_digit(word[at])) return;
  }
  std::erase(word, mark);
}

}  // namespace

std::optional<double> read_loose_number(std::string_view word) {
  constexpr std::string_view minus_sign = "−";
  const bool negative = word.starts_with('-') || word.starts_with(minus_sign);
  word.remove_prefix(word.starts_with(minus_sign)        ? minus_sign.size()
                     : negative || word.starts_with('+') ? 1
                                                         : 0);
  if (word.starts_with('-') || word.starts_with('+')) return std::nullopt;
  std::string plain = ascii_lower(word);
  std::optional<double> value = read_non_finite(plain);
  if (!value) {
    if (plain.ends_with('f')) plain.pop_back();
    remove_grouping(plain);
    std::replace(plain.begin(), plain.end(), ',', '.');
    std::replace(plain.begin(), plain.end(), 'd', 'e');
    value = parse_number<double>(plain);
  }
  return value && negative ? -*value : value;
}

std::string without_separators(std::string_view text) {
  std::string plain(text);
  for (std::size_t at = 0; at < plain.size(); ++at) {
    const char c = plain[at];
    const bool starts_word = at == 0 || is_xml_space(plain[at - 1]);
    const bool ends_word = at + 1 == plain.size() || is_xml_space(plain[at + 1]);
    if (c == '\xc2' && !ends_word && plain[at + 1] == '\xa0') plain[at] = plain[at + 1] = ' ';
    if (c == ';' || c == '[' || c == ']' || (c == ',' && ends_word)) plain[at] = ' ';
    if (c == ',' && starts_word && (ends_word || !is_digit(plain[at + 1]))) plain[at] = ' ';
  }
  const std::string_view inner = trim(plain);
  return inner.starts_with('(') && inner.ends_with(')') ? std::string(inner.substr(1, inner.size() - 2))
                                                        : plain;
}

bool commas_separate(std::string_view text, std::optional<std::size_t> expected, bool is_real) {
  std::size_t words = 0;
  std::size_t commas = 0;
  bool decimal = is_real;
  for (text = trim(text); !text.empty(); ++words) {
    const std::string_view word(text.begin(), std::find_if(text.begin(), text.end(), is_xml_space));
    const auto own = static_cast<std::size_t>(std::count(word.begin(), word.end(), ','));
    commas += own;
    if (own > 1 || (own == 1 && std::min(word.find('.'), word.find(",-")) < word.size())) decimal = false;
    text = trim(text.substr(word.size()));
  }
  if (expected == words + commas) return true;
  if (expected == words && is_real && words > 1) return false;
  return !decimal;
}

}  // namespace daekit
