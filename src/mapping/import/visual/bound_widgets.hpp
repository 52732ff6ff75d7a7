#pragma once

#include <daekit/linkage/poses.hpp>

#include "mapping/import/geometry/widgets.hpp"
#include "mapping/import/visual/visual_scene.hpp"

namespace daekit {

/// Where a visual node is when every joint is at 0, and the link that it moves with.
struct BoundNode {
  LinkId link;
  Eigen::Affine3d world_from_node;  ///< In the linkage's world, with both frames in its unit and up axis.
  Convention convention;            ///< The node's own.
};

/// Gives each link the widgets of the nodes that move with it. If the context's places are needed, it notes
/// the visual scene there, and then each node.
void add_bound_widgets(LoadContext& context, WidgetLoader& widgets, const VisualScene& visual,
                       std::span<const BoundNode> nodes, const Poses& poses, Linkage& linkage);

}  // namespace daekit
