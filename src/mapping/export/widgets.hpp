// Putting widgets on nodes, which COLLADA gives no transforms of their own.
#pragma once

#include "mapping/export/rig.hpp"

namespace daekit::exporting {

using Nodes = xsd::cxx::tree::sequence<collada::node_type>;

/// An empty name and a pose that is the identity are left out.
collada::node_type& add_node(Nodes& siblings, const std::string& name, const Eigen::Affine3d& pose);

/// Adds a node that is no link. Its widgets belong to the link around it, or to that of the node `link_id`.
collada::node_type& add_widget_frame(Nodes& siblings, const Eigen::Affine3d& pose,
                                     const std::string& link_id = {});

/// A widget's transform is baked into its mesh, unless that would write the mesh again and a node can take
/// it.
class WidgetWriter {
 public:
  /// All must outlive the writer. A frame is an MSim extra, so only `with_frames` is there one for a
  /// transform.
  WidgetWriter(const Scene& scene, const NodePlan& plan, MeshLibrary& meshes, ControllerLibrary& controllers,
               bool with_frames)
      : scene_(scene), plan_(plan), meshes_(meshes), controllers_(controllers), with_frames_(with_frames) {}

  /// For a plain link: the scale of all its widgets, if its node can take that and load as the same link.
  [[nodiscard]] std::optional<Eigen::Affine3d> common_scale(LinkId link) const;
  /// `is_scaled` says that the node has the `common_scale`. A skin inside a skeleton goes to the `top` of the
  /// scene, as three.js would go round between the two for ever.
  void add_widgets(LinkId link, collada::node_type& node, bool is_scaled, Nodes& top);

 private:
  const Scene& scene_;
  const NodePlan& plan_;
  MeshLibrary& meshes_;
  ControllerLibrary& controllers_;
  bool with_frames_;
};

}  // namespace daekit::exporting
