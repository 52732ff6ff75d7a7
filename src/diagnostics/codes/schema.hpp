#pragma once

#include "diagnostics/reporter.hpp"

namespace daekit::codes {
#include "diagnostics/codes/schema.inc"
}  // namespace daekit::codes
