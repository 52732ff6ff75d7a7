#include "schema/dates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "schema/spelling.hpp"
#include "support/text.hpp"

namespace daekit::schema {
namespace {

struct Moment {
  int year = 0;
  int month = 0;
  int day = 0;
  int hour = 0;
  int minute = 0;
  int second = 0;

  [[nodiscard]] bool exists() const {
    constexpr std::array days{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return year > 0 && month >= 1 && month <= 12 && day >= 1 &&
           day <= days[month - 1] + (month == 2 && leap ? 1 : 0) && minute < 60 && second < 60 &&
           (hour < 24 || (hour == 24 && minute == 0 && second == 0));
  }
};

/// Whether `text` starts as `shape` does, where `0` stands for any digit.
bool starts_like(std::string_view text, std::string_view shape) {
  return text.size() >= shape.size() &&
         std::equal(shape.begin(), shape.end(), text.begin(),
                    [](char want, char c) { return want == '0' ? is_digit(c) : c == want; });
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

int decimal(std::string_view digits) {
  int value = 0;
  for (const char c : digits.substr(0, 9)) value = value * 10 + (c - '0');
  return value;
}

bool is_zone(std::string_view zone) {
  if (zone.empty() || zone == "Z") return true;
  if (zone.size() != 6 || !(starts_like(zone, "+00:00") || starts_like(zone, "-00:00"))) return false;
  const int minutes = decimal(zone.substr(4));
  return minutes < 60 && decimal(zone.substr(1, 2)) * 60 + minutes <= 14 * 60;
}

/// The month that a lower-case word starts to name, or 0.
int month_named(std::string_view word) {
  static constexpr std::array<std::string_view, 12> stems{"jan ene gen sty jän янв",
                                                          "feb fév fev lut фев",
                                                          "mar mär mrz mrt maa мар",
                                                          "apr avr abr kwi апр",
                                                          "may mai mei mag maj ма",
                                                          "jun juin giu cze июн",
                                                          "jul juil lug lip июл",
                                                          "aug aoû aou ago sie авг",
                                                          "sep set wrz сен",
                                                          "oct okt ott out paź окт",
                                                          "nov lis ноя",
                                                          "dec dez déc dic gru дек"};
  for (std::size_t month = 0; month < stems.size(); ++month) {
    for (const std::string_view stem : split_words(stems[month])) {
      if (word.starts_with(stem)) return static_cast<int>(month) + 1;
    }
  }
  return 0;
}

/// The parts of a date in lower case, in whatever order they come.
class DateParts {
 public:
  explicit DateParts(std::string_view text) : slashed_(text.find('/') != std::string_view::npos) {
    while (!text.empty()) {
      if (is_digit(text[0])) {
        read_number(text);
      } else if (timed_ && numbers_.size() + (moment_.month != 0 ? 1 : 0) >= 2 && read_zone(text)) {
        continue;
      } else {
        read_word(text);
      }
    }
  }

  std::optional<std::string> spelt() {
    if (!place_numbers()) return std::nullopt;
    if (afternoon_ && moment_.hour < 12) moment_.hour += 12;
    if (morning_ && moment_.hour == 12) moment_.hour = 0;
    if (moment_.second == 60) moment_.second = 59;
    if (!moment_.exists() || moment_.year > 9999) return std::nullopt;
    return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}", moment_.year, moment_.month, moment_.day,
                       moment_.hour, moment_.minute, moment_.second, is_zone(zone_) ? zone_ : "");
  }

 private:
  void read_number(std::string_view& text) {
    const std::string_view digits = take_digits(text);
    if (!timed_ && starts_like(text, ":0")) {
      timed_ = true;
      moment_.hour = decimal(digits);
      for (int* field : {&moment_.minute, &moment_.second}) {
        if (!starts_like(text, ":0")) return;
        text.remove_prefix(1);
        *field = decimal(take_digits(text));
      }
      if (starts_like(text, ".0") || starts_like(text, ",0")) take_digits(text = text.substr(1));
    } else if (text.starts_with("月") || text.starts_with("월")) {
      moment_.month = decimal(digits);
    } else if (numbers_.empty() && (digits.size() == 8 || digits.size() == 14)) {
      numbers_ = {digits.substr(0, 4)};
      for (std::size_t at = 4; at < digits.size(); at += 2) numbers_.push_back(digits.substr(at, 2));
    } else if (numbers_.size() == 3 && digits.size() == 6) {
      for (std::size_t at = 0; at < 6; at += 2) numbers_.push_back(digits.substr(at, 2));
    } else {
      numbers_.push_back(digits);
    }
  }

  bool read_zone(std::string_view& text) {
    const std::string_view offset = text.substr(1);
    const bool colon = starts_like(offset, "00:00");
    if ((text[0] != '+' && text[0] != '-') || !(colon || starts_like(offset, "0000"))) return false;
    zone_ = fmt::format("{}:{}", text.substr(0, 3), text.substr(colon ? 4 : 3, 2));
    text.remove_prefix(colon ? 6 : 5);
    return true;
  }

  void read_word(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of("0123456789 \t\r\n,./:+-()"));
    text.remove_prefix(std::max<std::size_t>(word.size(), 1));
    // The last name wins: a weekday such as "mardi" comes before the month.
    if (const int month = month_named(word)) moment_.month = month;
    if (word == "z" || word == "utc" || word == "gmt") zone_ = "Z";
    afternoon_ |= word == "pm" || word.ends_with("下午") || word.ends_with("午後") || word == "오후";
    morning_ |= word == "am" || word.ends_with("上午") || word.ends_with("午前") || word == "오전";
  }

  bool place_numbers() {
    const bool named = moment_.month != 0 && (numbers_.size() == 2 || (numbers_.size() > 3 && !timed_));
    const std::size_t used = named ? 2 : 3;
    if (numbers_.size() < used) return false;
    const bool year_first = numbers_[0].size() > 2;
    const std::string_view year = numbers_[year_first ? 0 : used - 1];
    moment_.year = decimal(year) + (year.size() > 2 ? 0 : decimal(year) < 70 ? 2000 : 1900);
    moment_.day = decimal(numbers_[year_first ? used - 1 : 0]);
    if (!named) {
      moment_.month = decimal(numbers_[1]);
      if (moment_.month > 12 || (slashed_ && !year_first && moment_.day <= 12)) {
        std::swap(moment_.day, moment_.month);
      }
    }
    std::size_t at = used;
    for (int* field : {&moment_.hour, &moment_.minute, &moment_.second}) {
      if (!timed_ && at < numbers_.size()) *field = decimal(numbers_[at++]);
    }
    return true;
  }

  Moment moment_;
  std::vector<std::string_view> numbers_;
  std::string zone_;
  bool slashed_;
  bool timed_ = false;
  bool afternoon_ = false;
  bool morning_ = false;
};

}  // namespace

bool is_date_time(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::string_view year = take_digits(text);
  if (year.size() < 4 || year.size() > 9 || (year.size() > 4 && year[0] == '0')) return false;
  constexpr std::string_view shape = "-00-00T00:00:00";
  if (!starts_like(text, shape)) return false;
  const auto field = [&](std::size_t at) { return decimal(text.substr(at, 2)); };
  const Moment moment{decimal(year), field(1), field(4), field(7), field(10), field(13)};
  text.remove_prefix(shape.size());
  if (starts_like(text, ".0")) {
    const std::string_view fraction = take_digits(text = text.substr(1));
    if (moment.hour == 24 && fraction.find_first_not_of('0') != std::string_view::npos) return false;
  }
  return moment.exists() && is_zone(text);
}

std::optional<std::string> read_date_time(std::string_view text) {
  constexpr std::size_t longest = 200;
  if (text.size() > longest) return std::nullopt;
  const std::string lower = ascii_lower(text);
  return DateParts(lower).spelt();
}

}  // namespace daekit::schema
