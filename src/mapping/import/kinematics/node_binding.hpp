#pragma once

#include <daekit/linkage/poses.hpp>

#include "mapping/import/kinematics/axis_settings.hpp"
#include "mapping/import/visual/bound_widgets.hpp"

namespace daekit {

/// One entry for each node of `visual`. The linkage's joints must all be at 0. Its world stays the first
/// model's frame; each other model is moved to where the visual scene has it, relative to that one.
[[nodiscard]] std::vector<BoundNode> bind_nodes(LoadContext& context, const KinematicsScene& scene,
                                                std::span<const AxisBinding> bindings,
                                                const VisualScene& visual, Linkage& linkage);

}  // namespace daekit
