// Dates, times and durations, read and written exactly and in any locale.
#include <fmt/core.h>

#include <daekit/bindings/profile_values.hpp>

#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

std::string zone_text(const xs::time_zone& zone) {
  if (!zone.zone_present()) return {};
  if (zone.zone_hours() == 0 && zone.zone_minutes() == 0) return "Z";
  return fmt::format("{}{:02}:{:02}", zone.zone_hours() < 0 || zone.zone_minutes() < 0 ? '-' : '+',
                     std::abs(zone.zone_hours()), std::abs(zone.zone_minutes()));
}

std::string year_text(int year) {
  return fmt::format("{}{:04}", year < 0 ? "-" : "", std::abs(std::int64_t{year}));
}

std::string day_text(const auto& date) {
  return fmt::format("{}-{:02}-{:02}", year_text(date.year()), date.month(), date.day());
}

std::string clock_text(const auto& time) {
  return fmt::format("{:02}:{:02}:{}{}", time.hours(), time.minutes(), time.seconds() < 10 ? "0" : "",
                     xs::detail::decimal_spelling_of(time.seconds()));
}

std::string time_text(const xs::date& date) { return day_text(date) + zone_text(date); }
std::string time_text(const xs::time& time) { return clock_text(time) + zone_text(time); }
std::string time_text(const xs::date_time& both) {
  return day_text(both) + 'T' + clock_text(both) + zone_text(both);
}
std::string time_text(const xs::gyear& year) { return year_text(year.year()) + zone_text(year); }
std::string time_text(const xs::gyear_month& month) {
  return fmt::format("{}-{:02}{}", year_text(month.year()), month.month(), zone_text(month));
}

std::string time_text(const xs::duration& span) {
  const auto part = [](double count, char unit) {
    return count == 0 ? std::string() : xs::detail::decimal_spelling_of(count) + unit;
  };
  const std::string days = part(span.years(), 'Y') + part(span.months(), 'M') + part(span.days(), 'D');
  const std::string clock = part(span.hours(), 'H') + part(span.minutes(), 'M') + part(span.seconds(), 'S');
  if (days.empty() && clock.empty()) return "PT0S";
  return (span.negative() ? "-P" : "P") + days + (clock.empty() ? "" : "T") + clock;
}

struct Clock {
  unsigned short hours;
  unsigned short minutes;
  double seconds;
  std::string_view zone;
};

unsigned short two_digits(std::string_view text, std::size_t at) {
  return static_cast<unsigned short>(parse_number<std::uint64_t>(text.substr(at, 2)).value_or(0));
}

/// Of `hh:mm:ss`, with any fraction and zone.
Clock parse_clock(std::string_view text) {
  if (text.size() < std::string_view("hh:mm:ss").size()) throw xs::unexpected_enumerator(quote(text));
  const std::string_view rest = text.substr(std::string_view("hh:mm:").size());
  const std::size_t zone = std::min(rest.find_first_of("Z+-"), rest.size());
  return {two_digits(text, 0), two_digits(text, 3), parse_number<double>(rest.substr(0, zone)).value_or(0),
          rest.substr(zone)};
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define DAEKIT_WRITE_TIME(T)                                                                          \
  void xs::operator<<(xercesc::DOMElement& element, const T& value) { element << time_text(value); }  \
  void xs::operator<<(xercesc::DOMAttr& attribute, const T& value) { attribute << time_text(value); } \
  void xs::operator<<(list_stream& stream, const T& value) { stream.os_ << time_text(value); }
// NOLINTEND(bugprone-macro-parentheses)
DAEKIT_WRITE_TIME(date)
DAEKIT_WRITE_TIME(date_time)
DAEKIT_WRITE_TIME(duration)
DAEKIT_WRITE_TIME(gyear)
DAEKIT_WRITE_TIME(gyear_month)
DAEKIT_WRITE_TIME(time)

}  // namespace daekit

template <>
void xsd::cxx::tree::date_time<char, daekit::xs::simple_type>::parse(const std::string& text) {
  const std::string_view date = daekit::trim(text);
  const std::size_t year_length = date.find('-', 1);
  constexpr std::string_view after_year = "-MM-DDThh:mm:ss";
  if (year_length == std::string_view::npos || date.size() < year_length + after_year.size()) {
    throw unexpected_enumerator<char>(daekit::quote(text));
  }
  year_ = static_cast<int>(daekit::parse_number<std::int64_t>(date.substr(0, year_length)).value_or(0));
  month_ = daekit::two_digits(date, year_length + after_year.find("MM"));
  day_ = daekit::two_digits(date, year_length + after_year.find("DD"));
  const daekit::Clock clock = daekit::parse_clock(date.substr(year_length + after_year.find("hh")));
  hours_ = clock.hours;
  minutes_ = clock.minutes;
  seconds_ = clock.seconds;
  if (!clock.zone.empty()) zone_parse(clock.zone.data(), clock.zone.size());
}

template <>
void xsd::cxx::tree::time<char, daekit::xs::simple_type>::parse(const std::string& text) {
  const daekit::Clock clock = daekit::parse_clock(daekit::trim(text));
  hours_ = clock.hours;
  minutes_ = clock.minutes;
  seconds_ = clock.seconds;
  if (!clock.zone.empty()) zone_parse(clock.zone.data(), clock.zone.size());
}

template <>
void xsd::cxx::tree::duration<char, daekit::xs::simple_type>::parse(const std::string& text) {
  const std::string_view span = daekit::trim(text);
  const std::size_t clock_start = std::min(span.find('T'), span.size());
  const auto before = [](char unit, std::string_view half) {
    const std::size_t end = half.find(unit);
    if (end == std::string_view::npos || end == 0) return std::string("0");
    const std::size_t start = half.find_last_not_of("0123456789.", end - 1) + 1;
    return std::string(half.substr(start, end - start));
  };
  using daekit::xs::detail::read_number;
  negative_ = span.starts_with('-');
  years_ = read_number<unsigned>(before('Y', span.substr(0, clock_start)));
  months_ = read_number<unsigned>(before('M', span.substr(0, clock_start)));
  days_ = read_number<unsigned>(before('D', span.substr(0, clock_start)));
  hours_ = read_number<unsigned>(before('H', span.substr(clock_start)));
  minutes_ = read_number<unsigned>(before('M', span.substr(clock_start)));
  seconds_ = read_number<double>(before('S', span.substr(clock_start)));
}
