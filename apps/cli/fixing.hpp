#pragma once

#include "arguments.hpp"
#include "console.hpp"

namespace daekit::cli {

/// `daekit fix`. Throws UsageError.
[[nodiscard]] Exit run_fix(const Arguments& arguments);
[[nodiscard]] Exit run_condition(const Arguments& arguments);

}  // namespace daekit::cli
