// The actuators of the drives, and what keeps the simulation stable with them. All is in SI units.
#pragma once

#include <daekit/linkage/statics.hpp>

#include "formats/mjcf/mjcf_model.hpp"

namespace daekit {

struct Actuator {
  double effort_limit = 0;
  double holding_effort = 0;  ///< At the pose.
  double stiffness = 0;       ///< 0 for a motor.
  double damping = 0;
};

struct Actuation {
  double timestep = 0;
  std::vector<Drive> drives;         ///< Passive ones too.
  std::map<DofId, Actuator> by_dof;  ///< Of the others.
  /// The inertia to add to a DoF, as a motor's rotor does: for a servo's gains, and for a light link in a
  /// loop.
  std::map<DofId, double> armatures;
};

/// The `supports` are where the free bodies would stand on a floor. Reports an error for a faulty option, and
/// if there are too many DoF to choose among.
[[nodiscard]] Actuation plan_actuation(const MjcfModel& model, const SimulationOptions& options,
                                       std::span<const Support> supports);

}  // namespace daekit
