// The fast path must be invisible: each text is parsed both ways, and all that can be seen is compared.
// differential.cpp does so for whole files and their mutations.
#include "test/document/mutations.hpp"
#include "test/document/samples.hpp"
#include "test/support/catch.hpp"
#include "test/support/parse_outcome.hpp"

namespace {

void check_both_ways(const std::string& text) {
  INFO(text.substr(0, 3000));
  REQUIRE_THAT(test::difference_of_paths(text, 3), Catch::Equals(""));
}

}  // namespace

TEST_CASE("both paths agree on odd items in lists") {
  for (const std::string& odd : test::oddities()) {
    for (const std::string& item : {odd, "1" + odd, odd + "1", "1 " + odd + " 1"}) {
      check_both_ways(test::collada(test::geometry(item)));
      check_both_ways(test::collada(test::geometry("1\n2", item)));
    }
  }
}

TEST_CASE("both paths agree on lists that are parsed in pieces") {
  std::string floats;
  for (int item = 0; floats.size() < 1'200'000; ++item)
    floats += std::to_string(item) + ".000000000000000000000125" + (item % 3 ? " " : " \r\n");
  check_both_ways(test::collada(test::geometry(floats) + "<oops/>"));
  check_both_ways(test::collada(test::geometry(floats + "1,5")));
  check_both_ways(test::collada(test::geometry(floats, "&")));
}

TEST_CASE("both paths agree on a text so long that threads share it") {
  const std::string padded = test::geometry("0 0 0" + std::string(2'100'000, ' ') + "1 0 0 0 1 0");
  for (const char* ending :
       {"", "<oops/>", "<library_effects><effect id='e'><profile_GLSL/></effect></library_effects>"})
    check_both_ways(test::collada(padded + ending));
  std::string nested;
  for (int depth = 0; depth < 1001; ++depth) nested += "<a>";
  check_both_ways(test::collada(padded + nested));
}

TEST_CASE("an xsi:type is judged by the whole grammar") {
  const std::string text = test::collada(
      "<extra><technique profile='x'><a xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance' "
      "xsi:type='gl_blend_enum'>ZERO</a></technique></extra>");
  check_both_ways(text);
  CHECK(test::parse_outcome(text, {}).starts_with("valid 1"));
}
