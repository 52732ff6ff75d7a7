#pragma once

#include "diagnostics/reporter.hpp"

namespace daekit::codes {
#include "diagnostics/codes/mapping.inc"
}  // namespace daekit::codes
