// Linked as the program is, so Xerces-C++ starts with the tables of apps/startup/regex_ranges.cpp.
#include <catch2/catch.hpp>
#include <xercesc/util/PlatformUtils.hpp>
#include <xercesc/util/regx/RangeToken.hpp>
#include <xercesc/util/regx/RegularExpression.hpp>
#include <xercesc/util/regx/RegxDefs.hpp>
#include <xercesc/util/regx/TokenFactory.hpp>

namespace {

using namespace xercesc;

std::vector<RangeToken*> prepared_classes() {
  std::vector<RangeToken*> classes;
  for (const XMLCh* keyword : {+fgXMLSpace, +fgXMLInitialNameChar, +fgXMLNameChar}) {
    for (const bool complement : {false, true})
      classes.push_back(TokenFactory::staticGetRange(keyword, complement));
  }
  return classes;
}

bool matches(const char* pattern, const char* text) { return RegularExpression(pattern, "X").matches(text); }

}  // namespace

TEST_CASE("the prepared character classes are those of Xerces, and the others come when asked for") {
  XMLPlatformUtils::Initialize();
  const std::vector<RangeToken*> prepared = prepared_classes();

  // The first \w makes Xerces build its own tables, in place of the prepared ones too.
  CHECK(matches(R"(\w\W\d\D\p{Lu}\P{Lu}\p{IsBasicLatin})", "a 1xAbc"));
  for (const char* pattern : {R"(\W)", R"(\d)", R"(\p{Lu})", R"(\p{IsGreek})"})
    CHECK_FALSE(matches(pattern, "a"));

  const std::vector<RangeToken*> own = prepared_classes();
  for (std::size_t at = 0; at < own.size(); ++at) {
    INFO("class " << at);
    REQUIRE(own[at] != prepared[at]);
    XMLInt32 c = 0;
    while (c <= 0x10100 && own[at]->match(c) == prepared[at]->match(c)) ++c;
    CHECK(c == 0x10101);
  }
}
