#pragma once

#include "diagnostics/reporter.hpp"

namespace daekit::codes {
#include "diagnostics/codes/formats.inc"
}  // namespace daekit::codes
