// The fast path must be invisible: each text is parsed both ways, and all that can be seen is compared.
#include <random>

#include "test/document/samples.hpp"
#include "test/support/catch.hpp"
#include "test/support/files.hpp"
#include "test/support/parse_outcome.hpp"

namespace {

void check_both_ways(const std::string& text) {
  const std::string plain = test::parse_outcome(text, {.fast_path = false});
  const std::string fast = test::parse_outcome(text, {}, 3);
  const auto difference =
      std::mismatch(plain.begin(), plain.end(), fast.begin(), fast.end()).first - plain.begin();
  const std::size_t from = static_cast<std::size_t>(std::max<std::ptrdiff_t>(difference - 100, 0));
  INFO(text.substr(0, 3000));
  REQUIRE(fast.substr(from, 300) == plain.substr(from, 300));
}

std::vector<std::string> all_fixtures() {
  std::vector<std::filesystem::path> paths;
  for (const char* folder : {"examples", "test/fixtures"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::project_path(folder))) {
      if (entry.path().extension() == ".dae") paths.push_back(entry.path());
    }
  }
  std::sort(paths.begin(), paths.end());
  std::vector<std::string> texts;
  std::transform(paths.begin(), paths.end(), std::back_inserter(texts), test::read_bytes);
  return texts;
}

const std::vector<std::string>& oddities() {
  static const std::vector<std::string> texts{"",
                                              " ",
                                              "\r",
                                              "\r\n",
                                              "\n\n",
                                              "\t",
                                              "+",
                                              "-",
                                              "-0",
                                              "+0",
                                              ".",
                                              "e",
                                              "E5",
                                              "1e999",
                                              "1e-999",
                                              "INF",
                                              "-INF",
                                              "+INF",
                                              "NaN",
                                              "nan",
                                              ",",
                                              "0x1",
                                              "007",
                                              "18446744073709551615",
                                              "18446744073709551616",
                                              "9223372036854775808",
                                              "é",
                                              "\xFF",
                                              "\x01",
                                              "&#32;",
                                              "&#49;",
                                              "&amp;",
                                              "&",
                                              "<",
                                              ">",
                                              "]]>",
                                              "\"",
                                              "<!-- 1 -->",
                                              "<![CDATA[ 2 ]]>",
                                              "<?pi <p>?>",
                                              "<p>1</p>",
                                              "<p/>",
                                              "</p>",
                                              "<v>-1</v>",
                                              "<profile_CG/>",
                                              "<technique profile='x'><p> 1  2 </p></technique>",
                                              "<!DOCTYPE x>"};
  return texts;
}

}  // namespace

TEST_CASE("both paths agree on every fixture") {
  const std::vector<std::string> texts = all_fixtures();
  REQUIRE(texts.size() > 50);
  for (const std::string& text : texts) check_both_ways(text);
}

TEST_CASE("both paths agree on odd items in lists") {
  for (const std::string& odd : oddities()) {
    for (const std::string& item : {odd, "1" + odd, odd + "1", "1 " + odd + " 1"}) {
      check_both_ways(test::collada(test::geometry(item)));
      check_both_ways(test::collada(test::geometry("1\n2", item)));
    }
  }
}

TEST_CASE("both paths agree on seeded mutations") {
  const std::vector<std::string> texts = all_fixtures();
  std::mt19937 random(3);
  for (int round = 0; round < 1500; ++round) {
    std::string text = texts[random() % texts.size()];
    if (text.size() > 20'000) continue;
    for (auto edits = 1 + random() % 3; edits > 0 && !text.empty(); --edits) {
      std::size_t at = random() % text.size();
      if (random() % 2 == 0) at = std::min(text.find('>', at), text.size() - 1) + 1;
      text.replace(at, random() % 3 == 0 ? random() % 12 : 0, oddities()[random() % oddities().size()]);
    }
    check_both_ways(text);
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

TEST_CASE("both paths agree on a text so long that a grammar is read before it is scanned") {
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
