#include "mapping/import/visual/bound_widgets.hpp"

#include "mapping/import/common/places.hpp"
#include "mapping/import/common/source_elements.hpp"

namespace daekit {
namespace {

/// Null unless a node needs them. The first place stands for the visual scene.
Places* note_places(LoadContext& context, const VisualScene& visual, std::span<const BoundNode> nodes,
                    const Poses& poses) {
  Places* places = context.places;
  const auto needs_them = [&](const VisualNode& node) { return places->are_needed_by(*node.element); };
  if (!places || std::none_of(visual.nodes().begin(), visual.nodes().end(), needs_them)) return nullptr;
  places->nodes.push_back(
      {&context.lookup.index().root(), 0, {}, context.whole, Eigen::Affine3d::Identity(), false});
  for (std::size_t k = 0; k < nodes.size(); ++k) {
    const BoundNode& node = nodes[k];
    const std::size_t parent = visual.nodes()[k].parent;
    places->nodes.push_back({visual.nodes()[k].source,
                             static_cast<std::uint32_t>(parent == no_node ? 0 : parent + 1), node.link,
                             node.convention,
                             poses[node.link].inverse() * node.world_from_node *
                                 Eigen::Affine3d(Conversion(context.whole, node.convention).linear()),
                             false});
  }
  return places;
}

/// A link stands for the first of the nodes that move with it, and has the extras of all.
void keep_source_elements(LoadContext& context, const VisualScene& visual, std::span<const BoundNode> nodes,
                          Linkage& linkage) {
  std::map<const xml::Element*, SourceElementPtr> sources;  // Instances share theirs.
  std::map<LinkId, std::vector<SourceElementPtr>> by_link;
  for (std::size_t k = 0; k < nodes.size(); ++k) {
    const auto [entry, is_new] = sources.try_emplace(visual.nodes()[k].source);
    if (is_new) entry->second = read_source_element(*entry->first);
    if (nodes[k].link) {
      by_link[nodes[k].link].push_back(entry->second);
    } else if (is_new) {
      leave_out_extras(context, *entry->first);
    }
  }
  for (const auto& [link, elements] : by_link) linkage[link].source_element = joined(elements);
}

}  // namespace

void add_bound_widgets(LoadContext& context, WidgetLoader& widgets, const VisualScene& visual,
                       std::span<const BoundNode> nodes, const Poses& poses, Linkage& linkage) {
  std::vector<const collada::node_type*> elements;
  for (const VisualNode& node : visual.nodes()) elements.push_back(node.element);
  widgets.prepare(elements);
  keep_source_elements(context, visual, nodes, linkage);
  Places* places = note_places(context, visual, nodes, poses);
  for (std::size_t k = 0; k < nodes.size(); ++k) {
    const BoundNode& node = nodes[k];
    const Eigen::Matrix3d conversion = Conversion(context.whole, node.convention).linear();
    for (auto& [widget, control] : widgets.widgets_of(*elements[k], node.convention)) {
      if (places) {
        places->widgets.push_back({static_cast<std::uint32_t>(k + 1), linkage.widgets(node.link).size(),
                                   widget.link_from_mesh, control});
      }
      widget.link_from_mesh.prerotate(conversion);
      widget.link_from_mesh = poses[node.link].inverse() * node.world_from_node * widget.link_from_mesh;
      // What only rounding keeps from the identity would make an exporter copy the mesh.
      const double reach = node.world_from_node.translation().norm();
      if (widget.link_from_mesh.linear().isIdentity(1e-12) &&
          widget.link_from_mesh.translation().norm() <= 1e-12 * reach) {
        widget.link_from_mesh.setIdentity();
      }
      linkage.add_widget(node.link, std::move(widget));
    }
  }
}

}  // namespace daekit
