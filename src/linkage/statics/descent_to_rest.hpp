#pragma once

#include <daekit/linkage/statics.hpp>

#include "linkage/statics/equilibrium_problem.hpp"

namespace daekit::linkage {

/// Moves a group, whose equations hold, downhill to a minimum of its energy. It adds its steps to the rest's
/// iterations, and sets the outcome if it finds none.
void descend_to_rest(EquilibriumProblem& problem, const Group& group, Rest& rest);

}  // namespace daekit::linkage
