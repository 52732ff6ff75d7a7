#pragma once

#include "mapping/import/rig/chains.hpp"
#include "mapping/import/rig/nodes.hpp"

namespace daekit::rig {

/// Gives the shapes of controllers their skins and morphs, and returns those that morph.
std::vector<MorphedShape> add_deformers(LoadContext& context, const Places& places, NodeBuilder& nodes);

}  // namespace daekit::rig
