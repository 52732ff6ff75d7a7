#pragma once

#include <daekit/pipeline/load.hpp>

namespace daekit {

/// As `load_file`, for a process that is about to end: the document is never freed, which saves the time.
[[nodiscard]] Result<Linkage> load_last_file(const Input& input, const LoadOptions& options,
                                             const ReadOptions& read);

}  // namespace daekit
