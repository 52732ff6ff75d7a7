// Position actuators that hold a pose, and what keeps the simulation stable with them. All is in SI units.
#pragma once

#include "formats/mjcf/mjcf_model.hpp"

namespace daekit {

struct Servo {
  double stiffness = 0;
  double damping = 0;
  double effort_limit = 0;
};

struct Servos {
  double timestep = 0;
  std::map<DofId, Servo> by_dof;  ///< One for each drive.
  /// The inertia to add to a DoF, as a motor's rotor does: for a servo's stiffness, and for a light link in a
  /// loop.
  std::map<DofId, double> armatures;
};

/// Reports an error if there are too many DoF to choose among.
[[nodiscard]] Servos plan_servos(const MjcfModel& model);

}  // namespace daekit
