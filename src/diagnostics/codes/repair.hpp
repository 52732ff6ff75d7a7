#pragma once

#include "diagnostics/reporter.hpp"

namespace daekit::codes {
#include "diagnostics/codes/repair.inc"
}  // namespace daekit::codes
