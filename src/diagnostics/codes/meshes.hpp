#pragma once

#include "diagnostics/reporter.hpp"

namespace daekit::codes {
#include "diagnostics/codes/meshes.inc"
}  // namespace daekit::codes
