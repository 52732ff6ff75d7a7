#pragma once

#include "diagnostics/reporter.hpp"
#include "xml/tree.hpp"

namespace daekit::exporting {

/// Reports an error for the first number in an exported scene that is not finite. Limits may be infinite,
/// shaders are kept as they were read, and extras have rules of their own.
void refuse_overflow(const xml::Tree& tree, Reporter& reporter);

}  // namespace daekit::exporting
