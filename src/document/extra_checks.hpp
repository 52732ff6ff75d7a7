// Typed extras against the schemas that their bindings carry.
#pragma once

#include "diagnostics/reporter.hpp"
#include "xml/parser/parse.hpp"

namespace daekit {

/// The message of `invalid-extra`.
[[nodiscard]] std::string describe_extra_fault(const SchemaFault& fault);

/// The faults of what `set_extra` and `add_extra` have put in the techniques of a tree, which must have their
/// `bound`. The tree may be of either version.
[[nodiscard]] Diagnostics check_written_extras(const xml::Tree& tree);

}  // namespace daekit
