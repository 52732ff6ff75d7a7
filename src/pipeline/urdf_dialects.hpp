// What simulators and people write in URDF, and urdfdom refuses.
#pragma once

#include "diagnostics/reporter.hpp"
#include "xml/tree.hpp"

namespace daekit {

/// Rewrites a `<robot>` so that urdfdom takes it. What the load does not use is removed. What urdfdom lacks
/// or misses gets a stand-in, for which the reader turns to the outline of the original. A part that URDF
/// requires, and whose absence is clear in intent, is reported with the severity `of_tolerated`.
void rewrite_for_urdfdom(xml::Element& robot, bool geometry, Severity of_tolerated, Reporter& reporter);

}  // namespace daekit
