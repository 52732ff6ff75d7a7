#pragma once

#include "contact/solids.hpp"
#include "formats/common/output.hpp"

namespace daekit {

/// Gives each body that moves a mass, and each mass an inertia that a solid can have, and reports each
/// estimate. Returns the small mass of a dummy link, one that only joins two axes.
MassProperties complete_masses(Linkage& linkage, Solids& solids, Output& output);

}  // namespace daekit
