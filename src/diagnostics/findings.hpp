// Joining the diagnostics of several steps.
#pragma once

#include <daekit/diagnostics/diagnostic.hpp>

namespace daekit {

/// For diagnostics that hold an error.
[[nodiscard]] const Diagnostic& first_error(const Diagnostics& diagnostics);

/// With each error made a warning.
[[nodiscard]] Diagnostics as_warnings(Diagnostics diagnostics);

/// Adds the findings of a later step. Where both steps report one code at one place, the earlier finding
/// stays, unless the later one is graver.
void merge(Diagnostics& earlier, Diagnostics later);

/// By line and column, with those in `file` first and those without a line last.
void sort_by_place(Diagnostics& diagnostics, std::string_view file);

}  // namespace daekit
