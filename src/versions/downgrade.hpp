// The downgrade from COLLADA 1.5 to 1.4.
#pragma once

#include "diagnostics/reporter.hpp"
#include "xml/tree.hpp"

namespace daekit::versions {

class Originals;

/// Turns a 1.5 tree into 1.4 of this `version`. The result is valid unless the tree holds something that 1.4
/// cannot; then it is of no other use than to find that. `originals`, unless null, are those of the upgrade
/// that the tree came from.
void downgrade(xml::Tree& tree, std::string_view version, const Originals* originals, Reporter& reporter);

}  // namespace daekit::versions
