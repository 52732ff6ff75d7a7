// Validates with stock Xerces-C++, and builds no tree: xerces_validate XSD... FILE
#include <cstdlib>
#include <xercesc/parsers/SAXParser.hpp>
#include <xercesc/sax/HandlerBase.hpp>
#include <xercesc/util/PlatformUtils.hpp>
#include <xercesc/validators/common/Grammar.hpp>

int main(int count, char** arguments) try {
  xercesc::XMLPlatformUtils::Initialize();
  xercesc::SAXParser parser;
  xercesc::HandlerBase ignore_faults;
  parser.setErrorHandler(&ignore_faults);
  parser.setDoNamespaces(true);
  parser.setDoSchema(true);
  parser.setValidationScheme(xercesc::SAXParser::Val_Always);
  parser.useCachedGrammarInParse(true);
  parser.setLoadSchema(false);
  parser.setDisableDefaultEntityResolution(true);
  for (int at = 1; at < count - 1; ++at)
    parser.loadGrammar(arguments[at], xercesc::Grammar::SchemaGrammarType, true);
  parser.parse(arguments[count - 1]);
  std::_Exit(parser.getErrorCount() == 0 ? 0 : 1);  // Like daekit, it frees nothing.
} catch (...) {
  return 2;
}
