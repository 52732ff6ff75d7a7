#pragma once

#include <daekit/document/write.hpp>

#include "document/companions.hpp"
#include "xml/version.hpp"

namespace daekit {

/// Looks at the tree that is about to become text. After an error, nothing is written.
using TreeCheck = void (*)(const xml::Tree&, Reporter&);

/// What `write_document` writes.
[[nodiscard]] FileSet files_of(const Document& document, const Destination& destination,
                               const WriteOptions& options, const Context& context, Reporter& reporter,
                               TreeCheck check = nullptr);

/// The faults of a tree that was made in code, at the places of its elements. `markup` is its outline's.
[[nodiscard]] Diagnostics schema_faults_of(const xml::Tree& tree, Schema schema, std::string_view markup,
                                           const Context& context);

}  // namespace daekit
