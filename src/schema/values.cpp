#include "schema/values.hpp"

#include <algorithm>
#include <cmath>

#include "schema/dates.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit::schema {
namespace {

Fit range_fit(double value, const ValueType& type) {
  const bool bounded = std::isfinite(type.min) || std::isfinite(type.max);
  return !bounded || (value >= type.min && value <= type.max) ? Fit::fits : Fit::out_of_range;
}

Fit integer_fit(std::string_view item, const ValueType& type) {
  const bool negative = item.starts_with('-');
  const std::string_view digits = item.substr(negative || item.starts_with('+') ? 1 : 0);
  if (!is_digits(digits)) return Fit::malformed;
  const auto size = parse_number<std::uint64_t>(digits);
  if (!size && type.primitive != Primitive::integer) return Fit::out_of_range;
  if (type.primitive == Primitive::int64 && !parse_number<std::int64_t>(item)) return Fit::out_of_range;
  const double magnitude = size ? static_cast<double>(*size) : HUGE_VAL;
  return range_fit(negative ? -magnitude : magnitude, type);
}

bool is_well_spelt(std::string_view item, const ValueType& type) {
  if (const auto kind = name_kind(type)) return is_name(item, *kind);
  switch (type.primitive) {
    case Primitive::choice: {
      const auto choices = type.choices();
      return std::any_of(choices.begin(), choices.end(), [&](Text choice) { return choice.view() == item; });
    }
    case Primitive::boolean:
      return item == "true" || item == "false" || item == "1" || item == "0";
    case Primitive::date_time:
      return is_date_time(item);
    case Primitive::hex:
      return item.size() % 2 == 0 && std::all_of(item.begin(), item.end(), is_hex_digit);
    case Primitive::uri:
      return is_uri(item);
    case Primitive::fragment:
      return item.starts_with('#') && item.find_first_of("\r\n") == std::string_view::npos;
    case Primitive::sidref:
      return is_sidref(item);
    case Primitive::email:
      return is_email(item);
    default:
      return true;
  }
}

}  // namespace

std::string_view take_word(std::string_view& text) {
  std::size_t start = 0;
  while (start < text.size() && is_xml_space(text[start])) ++start;
  std::size_t end = start;
  while (end < text.size() && !is_xml_space(text[end])) ++end;
  const std::string_view word = text.substr(start, end - start);
  text.remove_prefix(end);
  return word;
}

bool is_numeric(const ValueType& type) {
  return type.primitive == Primitive::real || type.primitive == Primitive::integer ||
         type.primitive == Primitive::int64 || type.primitive == Primitive::uint64;
}

std::optional<NameKind> name_kind(const ValueType& type) {
  switch (type.primitive) {
    case Primitive::name_token:
      return NameKind::token;
    case Primitive::name:
      return NameKind::name;
    case Primitive::nc_name:
    case Primitive::id:
    case Primitive::idref:
      return NameKind::nc_name;
    default:
      return std::nullopt;
  }
}

Fit item_fit(std::string_view item, const ValueType& type) {
  if (type.primitive == Primitive::real) {
    const auto value = parse_number<double>(item);
    return value ? range_fit(*value, type) : Fit::malformed;
  }
  if (is_numeric(type)) return integer_fit(item, type);
  return is_well_spelt(item, type) ? Fit::fits : Fit::malformed;
}

Verdict judge(std::string_view text, const ValueType& type) {
  if (!type.is_list) {
    const std::string_view item = type.keeps_space ? text : trim(text);
    return {item_fit(item, type), item, 1, 1, 1};
  }
  Verdict verdict;
  for (std::string_view item = take_word(text); !item.empty(); item = take_word(text)) {
    ++verdict.length;
    const Fit fit = item_fit(item, type);
    if (fit != Fit::fits && ++verdict.misfits == 1) verdict = {fit, item, verdict.length, 1, verdict.length};
  }
  const bool too_long = type.max_length != ValueType::unbounded && verdict.length > type.max_length;
  if (verdict.misfits == 0 && (verdict.length < type.min_length || too_long)) verdict.fit = Fit::wrong_length;
  return verdict;
}

}  // namespace daekit::schema
