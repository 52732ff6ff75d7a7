// Where the importers put a document's nodes, for what refers to nodes: skins, channels, cameras, lights and
// rigid bodies.
#pragma once

#include <algorithm>
#include <daekit/bindings/collada.hpp>
#include <daekit/linkage/basics.hpp>
#include <functional>

#include "semantics/behaviours.hpp"
#include "semantics/conventions.hpp"

namespace daekit {

class NodeFinder;

/// One place at which a `<node>`, or the `<visual_scene>`, appears.
struct NodePlace {
  const xml::Element* element;
  std::uint32_t parent;  ///< The first place is its own.
  LinkId link;           ///< What it moves with.
  Convention convention;
  Eigen::Affine3d link_from_element;
  bool is_link;  ///< Whether the link stands for this place alone, and follows its transforms.
};

/// What a controller and those under it do to a geometry.
struct ControllerChain {
  const collada::geometry_type* geometry = nullptr;          ///< Null if the chain leads to none.
  Eigen::Affine3d bind_shape = Eigen::Affine3d::Identity();  ///< Of the innermost skin.
  std::vector<const collada::skin_type*> skins{};            ///< The innermost first, as are the morphs.
  std::vector<const collada::morph_type*> morphs{};
};

/// How a node draws a geometry. The pointers are null for an `<instance_geometry>`.
struct Control {
  const collada::instance_controller_type* instance = nullptr;
  const collada::controller_type* controller = nullptr;
  ControllerChain chain;
};

struct PlacedWidget {
  std::uint32_t place;
  std::size_t index;  ///< Among the widgets of the place's link.
  Eigen::Affine3d element_from_mesh;
  Control control;
};

/// A DoF that a channel sets, and what the channel's numbers are multiplied by.
struct AnimatedAxis {
  DofId dof;
  double factor;
};

[[nodiscard]] inline bool has_behaviours(const collada::node_type& node) {
  return std::any_of(node.extra().begin(), node.extra().end(), [](const collada::extra_type& extra) {
    return std::any_of(extra.technique().begin(), extra.technique().end(),
                       [](const Technique& technique) { return technique.profile() == behaviour_profile; });
  });
}

/// The `msim_widget` of an `<instance_geometry>` may name a morph.
[[nodiscard]] inline bool may_deform(const collada::node_type& node) {
  const auto has_extra = [](const collada::instance_geometry_type& instance) {
    return !instance.extra().empty();
  };
  return !node.instance_controller().empty() ||
         std::any_of(node.instance_geometry().begin(), node.instance_geometry().end(), has_extra);
}

struct Places {
  /// Whether an importer that reaches this node must fill the lists. Otherwise they may stay empty.
  [[nodiscard]] bool are_needed_by(const collada::node_type& node) const {
    return has_physics || has_morphs || may_deform(node) || has_behaviours(node) ||
           (for_scene &&
            (has_animations || !node.instance_camera().empty() || !node.instance_light().empty()));
  }

  bool for_scene = false;  ///< False if only the linkage is wanted.
  bool has_animations = false;
  bool has_physics = false;
  bool has_morphs = false;                ///< One that nothing instances may deform any geometry.
  LinkId world;                           ///< What stands for the document's world.
  const NodeFinder* character = nullptr;  ///< Set if the clips are read for another scene.
  std::vector<NodePlace> nodes;           ///< Depth first.
  std::vector<PlacedWidget> widgets;
  /// Set by a load from kinematics: the axes that a channel's target means. The element is what the
  /// document's own sids lead to, or null.
  std::function<std::vector<AnimatedAxis>(std::string_view path, const xs::type* element)> find_axes;
};

}  // namespace daekit
