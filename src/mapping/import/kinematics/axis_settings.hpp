#pragma once

#include "mapping/import/kinematics/scene.hpp"

namespace daekit {

/// A `<bind_joint_axis>` whose axis resolves.
struct AxisBinding {
  const collada::bind_joint_axis_type* element;
  std::size_t axis;
  Meaning value;  ///< Resolved.
};

/// A value of the file in radians or lengths. One that is not finite counts as not given.
[[nodiscard]] double in_axis_units(const KinematicsAxis& axis, double value);

/// Gives each axis its limits, lock and initial value, from its joint, its `<axis_info>` and its bindings.
[[nodiscard]] std::vector<AxisBinding> read_axis_settings(LoadContext& context, KinematicsScene& scene);

}  // namespace daekit
