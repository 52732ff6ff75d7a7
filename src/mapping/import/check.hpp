#pragma once

#include <daekit/document/document.hpp>

#include "io/context.hpp"

namespace daekit {

/// Reports what the MSim schema cannot express: list lengths, names that do not resolve, values outside
/// limits, loops that are not shut. It builds no geometry.
void check_linkage(const Document& document, const Context& call, Reporter& reporter);

}  // namespace daekit
