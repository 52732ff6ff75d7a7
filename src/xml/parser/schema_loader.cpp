#include "xml/parser/schema_loader.hpp"

#include <xercesc/framework/MemBufInputSource.hpp>
#include <xercesc/framework/XMLSchemaDescription.hpp>
#include <xercesc/parsers/SAXParser.hpp>
#include <xercesc/sax/HandlerBase.hpp>
#include <xercesc/util/SecurityManager.hpp>
#include <xercesc/util/XMLEntityResolver.hpp>
#include <xercesc/validators/common/Grammar.hpp>

#include <deque>
#include <xercesc/internal/BinMemOutputStream.hpp>
#include "io/read_file.hpp"
#include "support/saturating.hpp"
#include "support/text.hpp"
#include "xml/parser/xerces.hpp"

namespace daekit {
namespace {

/// Serves schema documents from local files, and every DTD and external entity as empty.
class LocalSchemas : public xercesc::HandlerBase, public xercesc::XMLEntityResolver {
 public:
  LocalSchemas(xercesc::XMLGrammarPool& pool, FilesRead* files_read, std::vector<SchemaError>& errors,
               const SchemaTexts* texts)
      : pool_(pool), files_read_(files_read), errors_(errors), texts_(texts) {}

  std::unique_ptr<xercesc::InputSource> open(const std::filesystem::path& path) {
    if (texts_) {
      const auto found = texts_->find(path.string());
      if (found != texts_->end()) return source_of(found->second, found->first);
      errors_.push_back({{path.string()}, "the bindings do not carry this schema"});
      return nullptr;
    }
    constexpr std::uint64_t max_schema_bytes = 64 << 20;
    const FileBytes& file = files_.emplace_back(read_file(path, max_schema_bytes, files_read_));
    if (!file.error) return source_of(file.bytes, path.string());
    errors_.push_back({{path.string()}, "cannot read the schema: " + file.error.message()});
    return nullptr;
  }

  using xercesc::HandlerBase::resolveEntity;
  xercesc::InputSource* resolveEntity(xercesc::XMLResourceIdentifier* wanted) override {
    const std::string location = to_utf8(wanted->getSystemId());
    if (wanted->getResourceIdentifierType() == xercesc::XMLResourceIdentifier::ExternalEntity) {
      return source_of("", location).release();
    }
    if (wanted->getResourceIdentifierType() == xercesc::XMLResourceIdentifier::SchemaImport &&
        find_grammar(pool_, to_utf8(wanted->getNameSpace()))) {
      return nullptr;
    }
    const std::string base = to_utf8(wanted->getBaseURI());
    if (location.find("://") != std::string::npos) {
      errors_.push_back({{base}, "the schema " + quote(location) + " is not fetched; refer to a local copy"});
      return nullptr;
    }
    if (location.empty()) return nullptr;
    return open((std::filesystem::path(base).parent_path() / percent_decode(location)).lexically_normal())
        .release();
  }

  void error(const xercesc::SAXParseException& problem) override {
    errors_.push_back({{to_utf8(problem.getSystemId()), saturating_size(problem.getLineNumber()),
                        saturating_size(problem.getColumnNumber())},
                       to_utf8(problem.getMessage())});
  }
  void fatalError(const xercesc::SAXParseException& problem) override { error(problem); }

 private:
  static std::unique_ptr<xercesc::InputSource> source_of(std::string_view bytes, const std::string& name) {
    return std::make_unique<xercesc::MemBufInputSource>(reinterpret_cast<const XMLByte*>(bytes.data()),
                                                        bytes.size(), widen(name).c_str());
  }

  xercesc::XMLGrammarPool& pool_;
  FilesRead* files_read_;
  std::vector<SchemaError>& errors_;
  const SchemaTexts* texts_;
  std::deque<FileBytes> files_;
};

}  // namespace

const xercesc::Grammar* find_grammar(xercesc::XMLGrammarPool& pool, std::string_view uri) {
  const std::unique_ptr<xercesc::XMLSchemaDescription> description(
      pool.createSchemaDescription(widen(uri).c_str()));
  return pool.retrieveGrammar(description.get());
}

std::optional<std::string> load_schema(xercesc::XMLGrammarPool& pool, const std::filesystem::path& xsd,
                                       FilesRead* files_read, std::vector<SchemaError>& errors,
                                       const SchemaTexts* texts) {
  const std::size_t errors_before = errors.size();
  LocalSchemas schemas(pool, files_read, errors, texts);
  const auto source = schemas.open(xsd);
  if (!source) return std::nullopt;

  xercesc::SecurityManager entity_limits;
  xercesc::SAXParser parser(nullptr, xercesc::XMLPlatformUtils::fgMemoryManager, &pool);
  parser.setDoNamespaces(true);
  parser.setDoSchema(true);
  parser.setValidationScheme(xercesc::SAXParser::Val_Always);
  parser.useCachedGrammarInParse(true);
  parser.setDisableDefaultEntityResolution(true);
  parser.setIgnoreAnnotations(true);
  parser.setSecurityManager(&entity_limits);
  parser.setErrorHandler(&schemas);
  parser.setXMLEntityResolver(&schemas);
  const xercesc::Grammar* grammar = nullptr;
  try {
    grammar = parser.loadGrammar(*source, xercesc::Grammar::SchemaGrammarType, true);
  } catch (const xercesc::XMLException& problem) {
    errors.push_back({{xsd.string()}, to_utf8(problem.getMessage())});
  }
  if (errors.size() > errors_before) return std::nullopt;
  if (grammar) return to_utf8(grammar->getTargetNamespace());
  errors.push_back({{xsd.string()}, "the file is not an XML schema"});
  return std::nullopt;
}

std::string serialise_grammars(xercesc::XMLGrammarPool& pool) {
  xercesc::BinMemOutputStream stream;
  pool.serializeGrammars(&stream);
  return {reinterpret_cast<const char*>(stream.getRawBuffer()), static_cast<std::size_t>(stream.curPos())};
}

}  // namespace daekit
