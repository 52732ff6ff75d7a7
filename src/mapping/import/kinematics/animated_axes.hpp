#pragma once

#include "mapping/import/common/places.hpp"
#include "mapping/import/kinematics/axis_settings.hpp"
#include "mapping/import/visual/visual_scene.hpp"

namespace daekit {

/// For `Places::find_axes`. A channel may name an axis, its joint, the parameter that gives its value, or the
/// `<rotate>` that is bound to it.
[[nodiscard]] decltype(Places::find_axes) axis_finder(KinematicsScene scene,
                                                      std::span<const AxisBinding> bindings,
                                                      const VisualScene& visual);

}  // namespace daekit
