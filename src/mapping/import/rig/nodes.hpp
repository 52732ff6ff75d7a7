#pragma once

#include <daekit/linkage/poses.hpp>
#include <daekit/scene/scene.hpp>

#include "mapping/import/common/context.hpp"
#include "mapping/import/common/places.hpp"

namespace daekit::rig {

/// Gives a scene its nodes, once something needs them.
class NodeBuilder {
 public:
  /// All must outlive the builder.
  NodeBuilder(LoadContext& context, const Places& places, Scene& scene)
      : context_(context), places_(places), scene_(scene) {}

  [[nodiscard]] Shape& shape_of(const PlacedWidget& widget);
  /// The index in the link's `SceneNode::transforms` of one of the place's transforms. Nothing if the load
  /// ignores that transform. The place must be a link.
  [[nodiscard]] std::optional<std::size_t> step_of(const NodePlace& place, const xs::type& transform);
  /// A link for a node of the character that the document lacks, with one matrix, or else with its own steps.
  [[nodiscard]] LinkId stand_in_for(LinkId link, bool as_matrix);

 private:
  void add_nodes();
  void add_steps(const NodePlace& place);

  LoadContext& context_;
  const Places& places_;
  Scene& scene_;
  Poses poses_;
  std::map<std::pair<LinkId, bool>, LinkId> stand_ins_;
  std::map<std::pair<const NodePlace*, const xs::type*>, std::size_t>
      steps_;  ///< Null marks a place as done.
};

}  // namespace daekit::rig
