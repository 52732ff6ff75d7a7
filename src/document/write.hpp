#pragma once

#include <daekit/document/write.hpp>

#include "document/companions.hpp"

namespace daekit {

/// What `write_document` writes.
[[nodiscard]] FileSet files_of(const Document& document, const Destination& destination,
                               const WriteOptions& options, const Context& context, Reporter& reporter);

}  // namespace daekit
