#pragma once

#include <daekit/document/document.hpp>

#include "diagnostics/reporter.hpp"

namespace daekit {

/// Reports what the MSim schema cannot express: list lengths, names that do not resolve, values outside
/// limits, loops that are not shut. It builds no geometry.
void check_linkage(const Document& document, Reporter& reporter);

}  // namespace daekit
