// xs:dateTime, read and written exactly and in any locale.
#include <fmt/core.h>

#include <array>
#include <charconv>
#include <daekit/bindings/xml_schema.hpp>

#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

std::string date_text(const xs::date_time& date) {
  std::array<char, 400> seconds;
  char* const end =
      std::to_chars(seconds.data(), seconds.data() + seconds.size(), date.seconds(), std::chars_format::fixed)
          .ptr;
  std::string text =
      fmt::format("{}{:04}-{:02}-{:02}T{:02}:{:02}:{}{}", date.year() < 0 ? "-" : "",
                  std::abs(std::int64_t{date.year()}), date.month(), date.day(), date.hours(), date.minutes(),
                  date.seconds() < 10 ? "0" : "", std::string_view(seconds.data(), end));
  if (!date.zone_present()) return text;
  if (date.zone_hours() == 0 && date.zone_minutes() == 0) return text + 'Z';
  return text + fmt::format("{}{:02}:{:02}", date.zone_hours() < 0 || date.zone_minutes() < 0 ? '-' : '+',
                            std::abs(date.zone_hours()), std::abs(date.zone_minutes()));
}

}  // namespace

void xs::operator<<(xercesc::DOMElement& element, const date_time& value) { element << date_text(value); }
void xs::operator<<(xercesc::DOMAttr& attribute, const date_time& value) { attribute << date_text(value); }

}  // namespace daekit

template <>
void xsd::cxx::tree::date_time<char, daekit::xs::simple_type>::parse(const std::string& text) {
  const std::string_view date = daekit::trim(text);
  const std::size_t year_length = date.find('-', 1);
  constexpr std::string_view after_year = "-MM-DDThh:mm:ss";
  if (year_length == std::string_view::npos || date.size() < year_length + after_year.size()) {
    throw unexpected_enumerator<char>(daekit::quote(text));
  }
  const auto field = [&](std::string_view name) {
    const std::string_view digits = date.substr(year_length + after_year.find(name), 2);
    return static_cast<unsigned short>(daekit::parse_number<std::uint64_t>(digits).value_or(0));
  };
  year_ = static_cast<int>(daekit::parse_number<std::int64_t>(date.substr(0, year_length)).value_or(0));
  month_ = field("MM");
  day_ = field("DD");
  hours_ = field("hh");
  minutes_ = field("mm");
  const std::string_view rest = date.substr(year_length + after_year.find("ss"));
  const std::size_t zone = std::min(rest.find_first_of("Z+-"), rest.size());
  seconds_ = daekit::parse_number<double>(rest.substr(0, zone)).value_or(0);
  if (zone < rest.size()) zone_parse(rest.data() + zone, rest.size() - zone);
}
