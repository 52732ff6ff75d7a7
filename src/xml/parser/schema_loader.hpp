#pragma once

#include <daekit/diagnostics/diagnostic.hpp>
#include <filesystem>
#include <map>
#include <optional>
#include <xercesc/framework/XMLGrammarPool.hpp>

namespace daekit {

class FilesRead;

struct SchemaError {
  Location location;
  std::string message;
};

/// The texts of schemas, by their file names.
using SchemaTexts = std::map<std::string, std::string_view>;

/// Null if the pool has no schema for this namespace.
[[nodiscard]] const xercesc::Grammar* find_grammar(xercesc::XMLGrammarPool& pool, std::string_view uri);

/// Compiles an XSD and the local files that it includes or imports into a pool that is not locked. An import
/// of a namespace that the pool has is served from there, and nothing is fetched. Returns the schema's target
/// namespace, or nothing if it added to `errors`. With `texts`, the files are those, and the disk is not
/// read.
std::optional<std::string> load_schema(xercesc::XMLGrammarPool& pool, const std::filesystem::path& xsd,
                                       FilesRead* files_read, std::vector<SchemaError>& errors,
                                       const SchemaTexts* texts = nullptr);

/// The pool's schemas, in the form that a `Grammar` reads.
[[nodiscard]] std::string serialise_grammars(xercesc::XMLGrammarPool& pool);

}  // namespace daekit
