#pragma once

#include "formats/mjcf/mjcf_actuators.hpp"
#include "formats/mjcf/mjcf_linkage.hpp"

namespace daekit {

/// Adds the joints with their actuators, and the constraints for closures and couplings. Each body stands at
/// the linkage's pose, from which a ball joint counts its rotation. `dummy_mass` is that of a helper body.
void add_mjcf_joints(MjcfModel& model, const Actuation& actuation,
                     std::span<const PolynomialCoupling> couplings, const MassProperties& dummy_mass);

}  // namespace daekit
