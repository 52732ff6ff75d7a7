#pragma once

#include "diagnostics/reporter.hpp"

namespace daekit::codes {
#include "diagnostics/codes/kinematics.inc"
}  // namespace daekit::codes
