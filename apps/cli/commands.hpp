#pragma once

#include "arguments.hpp"
#include "console.hpp"

namespace daekit::cli {

/// A sanitizer must see everything freed. Otherwise the end of the process frees it faster.
#if defined(__SANITIZE_ADDRESS__) || defined(DAEKIT_TEAR_DOWN)
inline constexpr bool tears_down = true;
#else
inline constexpr bool tears_down = false;
#endif

/// Throws UsageError, before it has printed anything.
[[nodiscard]] Exit run_command(Command command, const Arguments& arguments);

/// Prints why a command has no result, in the format that was asked for.
void print_failure(const Arguments& arguments, const Diagnostics& diagnostics);

}  // namespace daekit::cli
