#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/document/document.hpp>
#include <daekit/io/input.hpp>

namespace daekit {

/// Reads COLLADA 1.4 or 1.5, validates it, repairs what has a clear intent, sets other faults aside, and
/// binds it as 1.5. A warning names each fault.
DAEKIT_API Result<Document> read_document(const Input& input, const ReadOptions& options = {});

}  // namespace daekit
