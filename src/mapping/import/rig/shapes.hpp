#pragma once

#include <map>

#include "mapping/import/rig/nodes.hpp"

namespace daekit::rig {

/// The widgets that morph, by the array of their weights.
using MorphedWidgets = std::multimap<const xml::Element*, const PlacedWidget*>;

/// Gives the shapes of controllers their skins and morphs.
MorphedWidgets add_deformers(LoadContext& context, const Places& places, NodeBuilder& nodes);

}  // namespace daekit::rig
