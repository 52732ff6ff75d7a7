// Typed extras against the schemas that their bindings carry.
#pragma once

#include "diagnostics/reporter.hpp"
#include "xml/tree.hpp"

namespace daekit {

/// The faults of what `set_extra` and `add_extra` have put in the techniques of a tree from `mirror`.
[[nodiscard]] Diagnostics check_written_extras(const xml::Tree& tree);

}  // namespace daekit
