#pragma once

#include "mapping/import/kinematics/node_binding.hpp"

namespace daekit {

/// Gives each link the widgets of the nodes that move with it. If the context's places are needed, it notes
/// the visual scene there, and then each node.
void add_bound_widgets(LoadContext& context, const VisualScene& visual, std::span<const BoundNode> nodes,
                       const Poses& poses, Linkage& linkage);

}  // namespace daekit
