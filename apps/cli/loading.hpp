// The commands that load a scene: `tree`, `convert` and `sweep`.
#pragma once

#include "arguments.hpp"
#include "console.hpp"

namespace daekit::cli {

/// Whether `--animate`, if it is given, names a file that can hold motion. Throws UsageError.
[[nodiscard]] Result<void> check_animation_output(const Arguments& arguments);

[[nodiscard]] Exit run_tree(const Arguments& arguments);
[[nodiscard]] Exit run_convert(const Arguments& arguments);
[[nodiscard]] Exit run_sweep(const Arguments& arguments);

}  // namespace daekit::cli
