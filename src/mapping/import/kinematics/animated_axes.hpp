#pragma once

#include "mapping/import/kinematics/axis_settings.hpp"
#include "mapping/import/kinematics/visual_scene.hpp"
#include "mapping/import/rig/places.hpp"

namespace daekit {

/// For `Places::find_axes`. A channel may name an axis, its joint, the parameter that gives its value, or the
/// `<rotate>` that is bound to it.
[[nodiscard]] decltype(Places::find_axes) axis_finder(KinematicsScene scene,
                                                      std::span<const AxisBinding> bindings,
                                                      const VisualScene& visual);

}  // namespace daekit
