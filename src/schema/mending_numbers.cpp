#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "schema/mending.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit::schema {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::optional<std::size_t> expected_length(const Slot& slot) {
  if (slot.type.min_length == slot.type.max_length) return slot.type.min_length;
  return parse_number<std::uint64_t>(slot.element.attribute("count"));
}

void append_number(Mended& mended, std::string_view word, const ValueType& type) {
  // The usual cases need no reformatting: a sound number, or one with a decimal comma.
  const std::size_t start = mended.text.size();
  mended.text += word;
  if (const std::size_t comma = word.find(','); comma != nowhere) mended.text[start + comma] = '.';
  if (item_fit(std::string_view(mended.text).substr(start), type) == Fit::fits) return;
  mended.text.resize(start);
  const auto read = read_loose_number(word);
  const bool real = type.primitive == Primitive::real;
  if (!read && real && type.is_list && type.max_length == ValueType::unbounded && !std::isfinite(type.max)) {
    mended.text += "NaN";
    mended.clear = false;
    return;
  }
  constexpr double largest_exact = 9007199254740992.0;
  double value = read.value_or(0);
  if (std::isnan(value) && (!real || std::isfinite(type.max))) value = 0;
  if (!real) value = std::clamp(std::round(value), -largest_exact, largest_exact);
  value = std::clamp(value, type.min, type.max);
  if (!read || (value != *read && !std::isnan(value))) mended.clear = false;
  if (!read && !type.is_list) mended.usable = false;
  mended.text += real ? format_number(value) : fmt::format("{}", static_cast<std::int64_t>(value));
}

}  // namespace

Mended mend_numbers(std::string_view text, const Slot& slot) {
  Mended mended;
  std::string plain = without_separators(text);
  if (!slot.type.is_list) {
    append_number(mended, trim(plain), slot.type);
    return mended;
  }
  if (commas_separate(plain, expected_length(slot), slot.type.primitive == Primitive::real))
    std::replace(plain.begin(), plain.end(), ',', ' ');
  mended.text.reserve(plain.size());
  std::string_view rest = plain;
  for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
    if (!mended.text.empty()) mended.text += ' ';
    append_number(mended, word, slot.type);
  }
  return mended;
}

}  // namespace daekit::schema
