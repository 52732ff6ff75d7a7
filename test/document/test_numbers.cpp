#include <bit>
#include <catch2/catch.hpp>
#include <cmath>
#include <random>

#include "support/numbers.hpp"
#include "support/text_cursor.hpp"

using namespace daekit;

TEST_CASE("numbers are read as XML Schema spells them") {
  for (const auto& [text, value] : std::vector<std::pair<std::string, double>>{{"1", 1},
                                                                               {" +1.5\n", 1.5},
                                                                               {"-.5", -0.5},
                                                                               {"5.", 5},
                                                                               {"1E+2", 100},
                                                                               {"-INF", -HUGE_VAL},
                                                                               {"1e999", HUGE_VAL}}) {
    CHECK(parse_number<double>(text) == value);
  }
  CHECK(std::isnan(*parse_number<double>("NaN")));
  for (const char* text :
       {"", "nan", "inf", "+INF", "1,5", "1e", ".", "0x10", "1 2", "--1", "+-1", "1.#QNAN", "1\v"}) {
    INFO(text);
    CHECK_FALSE(parse_number<double>(text));
  }
  CHECK(parse_number<std::uint64_t>("18446744073709551615") == UINT64_MAX);
  CHECK(parse_number<std::uint64_t>("-0") == 0U);
  CHECK(parse_number<std::int64_t>("-9223372036854775808") == INT64_MIN);
  for (const char* text : {"18446744073709551616", "-1", "1.0", "+", "12:45678 "}) {
    INFO(text);
    CHECK_FALSE(parse_number<std::uint64_t>(text));
  }
}

TEST_CASE("every number reads back exactly as it was written") {
  std::mt19937_64 random(1);
  std::vector<double> doubles{0.1, -0.0, 5e-324, 1.7976931348623157e308};
  std::vector<std::uint64_t> integers;
  for (int round = 0; round < 5000; ++round) {
    if (const auto value = std::bit_cast<double>(random()); !std::isnan(value)) doubles.push_back(value);
    integers.push_back(random() >> (round % 64));
  }
  const auto reads_back = [](const auto& values) {
    std::string text;
    append_numbers(text, std::span(values));
    std::remove_cvref_t<decltype(values)> read;
    return parse_numbers(text, read) && read == values;
  };
  CHECK(reads_back(doubles));
  CHECK(reads_back(integers));
}

TEST_CASE("a cursor counts each kind of line end once, and columns in code points") {
  std::mt19937 random(2);
  const std::vector<std::string> pieces{"\n", "\r\n", "\rx", "é", "𝔸", std::string(40, 'a')};
  std::string text;
  std::vector<std::array<std::size_t, 3>> places;
  std::size_t line = 1;
  std::size_t column = 1;
  for (int step = 0; step < 6000; ++step) {
    const std::size_t piece = random() % pieces.size();
    text += pieces[piece];
    line += piece < 3 ? 1 : 0;
    column = std::array<std::size_t, 6>{1, 1, 2, column + 1, column + 1, column + 40}[piece];
    if (random() % 300 == 0) places.push_back({text.size(), line, column});
  }
  TextCursor by_offset(text);
  TextCursor by_position(text);
  REQUIRE(places.size() > 10);
  for (const auto& place : places) {
    by_offset.move_to(place[0]);
    CHECK(std::array{by_offset.offset(), by_offset.line(), by_offset.column()} == place);
    by_position.move_to(place[1], place[2]);
    CHECK(by_position.offset() == place[0]);
  }
}
