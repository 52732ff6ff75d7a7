#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/document/document.hpp>
#include <daekit/io/input.hpp>

namespace daekit {

/// Reads COLLADA 1.4 or 1.5, validates it, repairs what has a clear intent, sets other faults aside, and
/// binds it as 1.5. A warning names each fault. There is no value if the input cannot be read, is not
/// COLLADA, is damaged beyond repair or, with `strict`, is invalid; an error says why.
///
///     const auto arm = read_document("arm.dae");
///     std::cerr << render_text(arm.diagnostics());
///     if (arm) std::cout << arm->source_version() << '\n';
DAEKIT_API Result<Document> read_document(const Input& input, const ReadOptions& options = {});

}  // namespace daekit
