// What the COLLADA schemas say about a tree, in the user's terms.
#pragma once

#include <span>
#include <string>

#include "xml/parser/parse.hpp"

namespace daekit {

/// The faults of a `COLLADA` tree against its namespace's schema.
[[nodiscard]] Diagnostics judge_schema(const Parsed& parsed);

/// Reports the faults that Xerces found as errors, at least one if there are any. Changes nothing.
void report_schema_faults(const xml::Tree& tree, Schema schema, std::span<const SchemaFault> faults,
                          Reporter& reporter);

/// A validity message of Xerces, for any schema, as the message of a diagnostic.
[[nodiscard]] std::string plain_words(std::string_view xerces_message);
/// As above, and with the element at hand to correct a message that misleads.
[[nodiscard]] std::string plain_words(const SchemaFault& fault);

}  // namespace daekit
