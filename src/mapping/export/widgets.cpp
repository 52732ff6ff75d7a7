#include "mapping/export/widgets.hpp"

#include "mapping/export/extras.hpp"
#include "scene/deform.hpp"
#include "scene/nodes.hpp"

namespace daekit::exporting {
namespace {

/// Many programs keep a node's matrix as a translation, a rotation and a scale, and so lose any shear.
bool suits_a_node(const Eigen::Affine3d& transform) {
  const Eigen::Matrix3d directions = transform.linear().colwise().normalized();
  return directions.allFinite() && directions.isUnitary(1e-6);
}

}  // namespace

collada::node_type& add_node(Nodes& siblings, const std::string& name, const Eigen::Affine3d& pose) {
  siblings.push_back(std::make_unique<collada::node_type>());
  collada::node_type& node = siblings.back();
  if (!name.empty()) node.name(xml_safe(name));
  if (!pose.matrix().isIdentity(0)) add_transform(node, matrix_step(pose), {});
  return node;
}

collada::node_type& add_widget_frame(Nodes& siblings, const Eigen::Affine3d& pose,
                                     const std::string& link_id) {
  collada::node_type& node = add_node(siblings, {}, pose);
  msim::widget_frame_type extra;
  if (!link_id.empty()) extra.link("#" + link_id);
  add_msim_extra(node, "msim_widget_frame", extra);
  return node;
}

std::optional<Eigen::Affine3d> WidgetWriter::common_scale(LinkId link) const {
  const std::span<const Widget> widgets = scene_.linkage.widgets(link);
  if (widgets.empty() || !scene_.nodes.empty() || !plan_[link].is_leaf || !scene_.linkage.closures().empty())
    return std::nullopt;
  const Eigen::Affine3d& scale = widgets.front().link_from_mesh;
  const Eigen::Array3d factors = scale.linear().diagonal();
  // Loading drops a scale that is nearly 1, and takes a mirror to be negative on all axes.
  const bool comes_back = scale.translation().isZero(0) && scale.linear().isDiagonal(1e-12) &&
                          !scale.linear().isIdentity(1e-4) && ((factors > 0).all() || (factors < 0).all()) &&
                          factors.abs().minCoeff() > 1e-4 * factors.abs().maxCoeff();
  const auto has_it = [&](const Widget& widget) { return widget.link_from_mesh.matrix() == scale.matrix(); };
  const auto gains = [&](const Widget& widget) { return meshes_.is_placed_variously(*widget.mesh); };
  if (!comes_back || !std::ranges::all_of(widgets, has_it) || std::ranges::none_of(widgets, gains))
    return std::nullopt;
  return scale;
}

void WidgetWriter::add_widgets(LinkId link, collada::node_type& node, bool is_scaled, Nodes& top) {
  // After the first frame, all widgets go into frames, and so keep their order.
  collada::node_type* holder = &node;
  Eigen::Affine3d held = Eigen::Affine3d::Identity();
  for (std::size_t index = 0; index < scene_.linkage.widgets(link).size(); ++index) {
    Shape shape = shape_of(scene_, link, index);
    if (is_deformed(shape)) {
      const bool leaves = shape.skin && plan_[link].root_joint;
      controllers_.add_instance(
          leaves ? add_widget_frame(top, Eigen::Affine3d::Identity(), plan_[link].id) : node, link, index);
      continue;
    }
    const bool is_framed = with_frames_ && !is_scaled && !is_needless(shape.node_from_mesh) &&
                           meshes_.is_placed_variously(*shape.mesh) && suits_a_node(shape.node_from_mesh);
    if (const Eigen::Affine3d pose = is_framed ? shape.node_from_mesh : Eigen::Affine3d::Identity();
        pose.matrix() != held.matrix()) {
      holder = &add_widget_frame(node.node(), pose);
      held = pose;
    }
    if (is_framed || is_scaled) shape.node_from_mesh.setIdentity();
    const Geometry& geometry = meshes_.geometry_for(shape);
    auto instance = std::make_unique<collada::instance_geometry_type>("#" + geometry.id);
    meshes_.describe(scene_.linkage.widgets(link)[index], geometry, *instance);
    holder->instance_geometry().push_back(std::move(instance));
  }
}

}  // namespace daekit::exporting
