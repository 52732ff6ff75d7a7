// The upgrade from COLLADA 1.4 to 1.5.
#pragma once

#include "diagnostics/reporter.hpp"
#include "io/context.hpp"
#include "xml/tree.hpp"

namespace daekit::versions {

class Originals;

/// Turns a valid 1.4 tree into a valid one of 1.5. `originals`, unless null, gets what `downgrade` needs to
/// give that very tree back. It stops with `context`, if there is one.
void upgrade(xml::Tree& tree, Reporter& reporter, Originals* originals, const Context* context = nullptr);

/// Upgrades the forms of 1.4 in a tree that calls itself 1.5.
void upgrade_leftovers(xml::Tree& tree, Reporter& reporter);

}  // namespace daekit::versions
