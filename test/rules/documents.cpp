// Whole documents: the fixture of each code, other files, and sizes at which quadratic work would not finish.
#include <fmt/core.h>

#include "test/rules/judge.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"

namespace {

/// `pattern` `count` times, with `{0}` as 0, 1, ... and `{1}` as one more.
std::string repeated(int count, std::string_view pattern) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, i + 1);
  return text;
}

std::string nodes(const std::string& content) {
  return test::document("<library_nodes>" + content + "</library_nodes>");
}

}  // namespace

TEST_CASE("the fixture of each rule has that one fault") {
#pragma push_macro("DAEKIT_CODE")
#undef DAEKIT_CODE
#define DAEKIT_CODE(identifier, name, severity, summary, hint) {name, #severity},
  const std::vector<std::pair<std::string, std::string>> codes{
#include "diagnostics/codes/rules.inc"
  };
#pragma pop_macro("DAEKIT_CODE")
  const auto folder = test::project_path("test/fixtures/codes");
  for (const auto& [code, severity] : codes) {
    if (code == "reference-not-followed") continue;  // An option triggers it: see below.
    const auto judgement = test::judge(test::read_bytes(folder / (code + ".dae")), folder);
    CHECK(judgement.summary() ==
          (code == "duplicate-id" ? "schema" : code + (severity == "error" ? "" : "?")));
  }
}

TEST_CASE("a finding has its place, its cause and a hint") {
  const auto found =
      test::judge(nodes("<node id='Wheel'/>\n<node>\n  <instance_node url='#wheel'/></node>")).found;
  REQUIRE(found.size() == 1);
  CHECK(found[0].location.line == 3);
  CHECK(found[0].location.column == 3);
  CHECK_THAT(found[0].message, Catch::Contains("'#wheel'"));
  CHECK_THAT(found[0].hint, Catch::Contains("Did you mean 'Wheel'?"));
}

TEST_CASE("other documents") {
  const test::ScratchFolder folder;
  const auto main =
      nodes("<node id='a'><instance_node url='other.dae#b'/><instance_node url='other.dae#b'/></node>");
  SECTION("are not read unless asked for") {
    CHECK(test::judge(main).summary() == "reference-not-followed?");
  }
  SECTION("are missed once") { CHECK(test::judge(main, folder.path()).summary() == "missing-document"); }
  SECTION("keep their own faults") {
    folder.write("other.dae", nodes("<node id='b'><instance_geometry url='#none'/></node>"));
    CHECK(test::judge(main, folder.path()).summary().empty());
  }
  SECTION("may hold a part of a cycle") {
    folder.write("main.dae", main);
    folder.write("other.dae", nodes("<node id='b'><instance_node url='main.dae#a'/></node>"));
    CHECK_THAT(test::judge(main, folder.path()).summary(), Catch::StartsWith("instance-cycle"));
  }
}

TEST_CASE("a long chain of instances takes no stack") {
  const auto chain = repeated(50'000, "<node id='n{0}'><instance_node url='#n{1}'/></node>");
  CHECK(test::judge(nodes(chain + "<node id='n50000'><instance_node url='#n0'/></node>")).summary() ==
        "instance-cycle");
}

TEST_CASE("instances are not expanded") {
  const auto doubling =
      repeated(80, "<node id='n{0}'><instance_node url='#n{1}'/><instance_node url='#n{1}'/></node>");
  CHECK(test::judge(nodes(doubling + "<node id='n80'/>")).summary().empty());
}

TEST_CASE("many instances of a mesh with many symbols have one finding each") {
  const auto text = test::document(
      "<library_geometries><geometry id='g'><mesh><source id='s'><float_array id='a' count='3'>0 0 "
      "0</float_array>"
      "<technique_common><accessor source='#a' count='1' stride='3'/></technique_common></source>"
      "<vertices id='v'><input semantic='POSITION' source='#s'/></vertices>" +
      repeated(5'000,
               "<lines count='1' material='m{0}'><input semantic='VERTEX' source='#v' offset='0'/><p>0 "
               "0</p></lines>") +
      "</mesh></geometry></library_geometries><library_nodes><node>" +
      repeated(5'000, "<instance_geometry url='#g'/>") + "</node></library_nodes>");
  const auto found = test::judge(text).found;
  CHECK(test::warnings(found) == test::Codes(1000, "unbound-material"));
  CHECK_THAT(found.back().message, Catch::StartsWith("4000 more"));
}

TEST_CASE("a value that is not finite is found at any place in a long array") {
  for (const int place : {0, 63, 64, 127, 129}) {
    const auto text =
        test::document("<library_animations><animation><source id='s'><float_array count='130'>" +
                       repeated(place, "1.7e308 ") + "NaN" + repeated(129 - place, " -1e-320") +
                       "</float_array></source></animation></library_animations>");
    const auto found = test::judge(text).found;
    CHECK_THAT(test::listing(found),
               Catch::Contains(fmt::format("value {} of <float_array> is NaN [", place + 1)));
  }
}
