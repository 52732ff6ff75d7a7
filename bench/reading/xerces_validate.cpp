// Validates with stock Xerces-C++, and builds no tree: xerces_validate XSD... FILE
// Exits with 1 for an invalid file, and with 2 if it could not validate.
#include <cstdlib>
#include <xercesc/framework/LocalFileInputSource.hpp>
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
  const auto local = [](const char* path) {
    return xercesc::LocalFileInputSource(xercesc::XMLString::transcode(path));
  };
  for (int at = 1; at < count - 1; ++at) {
    const auto* grammar = parser.loadGrammar(local(arguments[at]), xercesc::Grammar::SchemaGrammarType, true);
    if (!grammar || parser.getErrorCount() > 0) return 2;
  }
  parser.parse(local(arguments[count - 1]));
  std::_Exit(parser.getErrorCount() == 0 ? 0 : 1);  // Like daekit, it frees nothing.
} catch (...) {
  return 2;
}
