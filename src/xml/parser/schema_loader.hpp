#pragma once

#include <daekit/diagnostics/diagnostic.hpp>
#include <filesystem>
#include <optional>
#include <xercesc/framework/XMLGrammarPool.hpp>

namespace daekit {

class FilesRead;

struct SchemaError {
  Location location;
  std::string message;
};

/// Null if the pool has no schema for this namespace.
[[nodiscard]] const xercesc::Grammar* find_grammar(xercesc::XMLGrammarPool& pool, std::string_view uri);

/// Compiles an XSD and the local files that it includes or imports into a pool that is not locked. An import
/// of a namespace that the pool has is served from there, and nothing is fetched. Returns the schema's target
/// namespace, or nothing if it added to `errors`.
std::optional<std::string> load_schema(xercesc::XMLGrammarPool& pool, const std::filesystem::path& xsd,
                                       FilesRead* files_read, std::vector<SchemaError>& errors);

/// The pool's schemas, in the form that a `Grammar` reads.
[[nodiscard]] std::string serialise_grammars(xercesc::XMLGrammarPool& pool);

}  // namespace daekit
