#pragma once

#include "mapping/kinematics/node_binding.hpp"

namespace daekit {

/// Takes gravity from the instanced physics scenes, and gives each link the mass and inertia of the rigid
/// bodies that target its nodes. `poses` are those with every joint at 0.
void read_physics(LoadContext& context, const VisualScene& visual, std::span<const BoundNode> nodes,
                  const Poses& poses, Linkage& linkage);

}  // namespace daekit
