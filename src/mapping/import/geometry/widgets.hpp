#pragma once

#include <daekit/linkage/mesh.hpp>
#include <memory>
#include <span>
#include <vector>

#include "mapping/import/geometry/controllers.hpp"

namespace daekit {

struct NodeWidget {
  Widget widget;
  Control control;
};

/// Turns the geometry instances of nodes into widgets. One serves one load: each geometry, material and
/// image is read once, whether it is drawn or collided with, and each fault is reported once.
class WidgetLoader {
 public:
  explicit WidgetLoader(LoadContext& context);
  WidgetLoader(const WidgetLoader&) = delete;
  WidgetLoader& operator=(const WidgetLoader&) = delete;
  ~WidgetLoader();

  /// Loads the widgets of many nodes at once, on several threads. It only saves time.
  void prepare(std::span<const collada::node_type* const> nodes);

  /// One widget for each `instance_geometry` and `instance_controller` of the node itself that can be loaded,
  /// the controllers first. `link_from_mesh` leads to the node's frame, in which `convention` holds. Names
  /// are as the file spells them. Empty if the options ask for no geometry.
  [[nodiscard]] std::vector<NodeWidget> widgets_of(const collada::node_type& node,
                                                   const Convention& convention);

  /// The mesh of a geometry in its own unit, whatever the options ask for. Null if it cannot be loaded.
  [[nodiscard]] std::shared_ptr<const Mesh> mesh_of(const collada::geometry_type& geometry);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace daekit
