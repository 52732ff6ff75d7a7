#pragma once

#include "diagnostics/reporter.hpp"

namespace daekit::codes {
#include "diagnostics/codes/editing.inc"
}  // namespace daekit::codes
