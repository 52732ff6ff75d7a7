#include <bit>
#include <charconv>
#include <cmath>
#include <numeric>
#include <random>

#include "support/numbers.hpp"
#include "support/parallel.hpp"
#include "support/text_cursor.hpp"
#include "test/support/catch.hpp"
#include "xml/serialise.hpp"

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

TEST_CASE("a decimal in a long list is read as it is alone") {
  std::mt19937 random(4);
  const auto digits = [&](unsigned most) {
    std::string text(random() % 4 == 0 ? random() % most : 0, '0');
    for (auto count = random() % most; count > 0; --count) text += static_cast<char>('0' + random() % 10);
    return text;
  };
  for (int round = 0; round < 40000; ++round) {
    std::string text = round % 2 == 0 ? "-" : "";
    text += digits(round % 3 == 0 ? 11 : 3);
    if (round % 7 != 0) text.append(".").append(digits(26));
    text += std::array{"", "", "", "", "e-3", "x", ".", "é"}[random() % 8];
    std::array<double, 2> read{};
    const bool parses = parse_numbers_into<double>(text + std::string(50, ' ') + '1', read);
    double alone = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), alone);
    if (parses != (error == std::errc() && *end == 0) ||
        (parses && std::bit_cast<std::uint64_t>(alone) != std::bit_cast<std::uint64_t>(read[0])))
      FAIL(text);
  }
  CHECK(parse_number<double>("18446744073709551617.5" + std::string(50, ' ')) == 0x1p64);
}

TEMPLATE_TEST_CASE("reals are written as std::to_chars writes them", "", float, double) {
  std::mt19937_64 random(3);
  for (int round = 0; round < 40000; ++round) {
    const auto digits = static_cast<std::int64_t>(random()) >> (round % 64);
    const auto value = static_cast<TestType>(static_cast<double>(digits) / std::pow(10, random() % 26));
    std::array<char, 32> text{};
    std::to_chars(text.data(), text.data() + text.size(), value);
    if (format_number(value) != text.data()) FAIL(text.data());
    if (std::is_same_v<TestType, float> &&
        widened(static_cast<float>(value)) != parse_number<double>(text.data()))
      FAIL("widened " << text.data());
  }
  CHECK(format_number(-TestType{0}) == "-0");
}

TEST_CASE("pieces of text keep their order on any number of threads, and a failure stops them") {
  const auto write = [](std::size_t piece, std::string& text) {
    if (piece == 700) throw std::range_error("far");
    text += std::to_string(piece);
  };
  std::string wanted = "start";
  for (std::size_t piece = 0; piece < 700; ++piece) write(piece, wanted);
  for (const unsigned threads : {1U, 2U, 7U}) {
    std::string text = "start";
    append_in_parallel(text, 700, threads, write);
    CHECK(text == wanted);
    CHECK_THROWS_AS(append_in_parallel(text, 900, threads, write), std::range_error);
  }
}

TEST_CASE("an outline is filled with lists of any length") {
  xml::Tree tree;
  tree.root = &tree.create(tree.intern("a"));
  std::string wanted = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<a>";
  for (const std::size_t length : {0, 16384, 1, 16383, 40000, 0, 3}) {
    std::vector<std::int64_t> values(length);
    std::iota(values.begin(), values.end(), -5);
    tree.root->add_child("v").set_numbers(values);
    wanted += "\n  <v>";
    for (const std::int64_t value : values) wanted += (value == -5 ? "" : " ") + std::to_string(value);
    wanted += "</v>";
  }
  wanted += "\n</a>\n";
  for (const unsigned threads : {1U, 3U})
    CHECK((xml::fill_in(xml::outline_of(tree), Context({.threads = threads})) == wanted));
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
