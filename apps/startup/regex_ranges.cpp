// Xerces-C++ fills the tables behind `\w`, `\d` and `\p{…}` when it starts, which takes longer than reading a
// small file. It can also fill them when a pattern first needs one. The linker sends two of its start-up
// steps here, where only the cheap tables that daekit's own schemas need are filled.
#include <initializer_list>
#include <xercesc/internal/CharTypeTables.hpp>
#include <xercesc/util/PlatformUtils.hpp>
#include <xercesc/util/regx/RangeToken.hpp>
#include <xercesc/util/regx/RangeTokenMap.hpp>
#include <xercesc/util/regx/RegxDefs.hpp>
#include <xercesc/util/regx/TokenFactory.hpp>

namespace daekit::startup {

extern xercesc::RangeTokenMap* range_map __asm__("_ZN11xercesc_3_213RangeTokenMap9fInstanceE");
void start_range_map() __asm__("__wrap__ZN11xercesc_3_214XMLInitializer23initializeRangeTokenMapEv");
void start_word_range() __asm__("__wrap__ZN11xercesc_3_214XMLInitializer27initializeRegularExpressionEv");

namespace {

struct EmptyRangeMap : xercesc::RangeTokenMap {
  EmptyRangeMap() : RangeTokenMap(xercesc::XMLPlatformUtils::fgMemoryManager) {}
};

/// Each table holds the first and last characters of ranges, a zero, single characters, and a zero.
void define_class(const XMLCh* keyword, std::initializer_list<const XMLCh*> tables) {
  xercesc::TokenFactory* factory = range_map->getTokenFactory();
  xercesc::RangeToken* members = factory->createRange();
  for (const XMLCh* at : tables) {
    xercesc::RangeToken* ranges = factory->createRange();
    xercesc::RangeToken* singles = factory->createRange();
    for (; *at != 0; at += 2) ranges->addRange(at[0], at[1]);
    for (++at; *at != 0; ++at) singles->addRange(*at, *at);
    members->mergeRanges(ranges);
    members->mergeRanges(singles);
  }
  members->compactRanges();
  xercesc::RangeToken* others = xercesc::RangeToken::complementRanges(members, factory);
  members->createMap();
  others->createMap();
  range_map->setRangeToken(keyword, members, false);
  range_map->setRangeToken(keyword, others, true);
}

}  // namespace

void start_range_map() {
  using namespace xercesc;
  static constexpr XMLCh starting_marks[] = {0, ':', '_', 0};
  static constexpr XMLCh inner_marks[] = {0, '-', '.', 0};
  range_map = new EmptyRangeMap();
  define_class(fgXMLSpace, {gWhitespaceChars});
  define_class(fgXMLInitialNameChar, {starting_marks, gBaseChars, gIdeographicChars});
  define_class(fgXMLNameChar, {starting_marks, inner_marks, gBaseChars, gIdeographicChars, gDigitChars,
                               gCombiningChars, gExtenderChars});
}

/// The original looks up a table that Xerces never reads.
void start_word_range() {}

}  // namespace daekit::startup
