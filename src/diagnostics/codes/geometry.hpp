#pragma once

#include "diagnostics/reporter.hpp"

namespace daekit::codes {
#include "diagnostics/codes/geometry.inc"
}  // namespace daekit::codes
