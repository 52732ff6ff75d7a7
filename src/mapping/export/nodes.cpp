#include "mapping/export/nodes.hpp"

#include "linkage/internal/source_element.hpp"
#include "mapping/export/behaviours.hpp"
#include "mapping/export/extras.hpp"
#include "mapping/export/kinematics.hpp"
#include "mapping/export/physics.hpp"
#include "mapping/export/widgets.hpp"
#include "scene/nodes.hpp"
#include "scene/rigid_split.hpp"

namespace daekit::exporting {
namespace {

/// With the deepest coupling inside the deepest node, a document stays under the 256 levels of common
/// parsers.
constexpr std::size_t max_nested_nodes = 100;

/// The file's own spelling, if that loads as the same name.
const std::string& spelling_of(const std::string& name, const SourceElementPtr& source) {
  return source && sanitise_name(source->name) == name ? source->name : name;
}

class SceneWriter {
 public:
  SceneWriter(ExportContext& context, const Scene& scene, LinkId root, bool with_kinematics)
      : context_(context),
        linkage_(scene.linkage),
        scene_(scene),
        whole_(!root),
        links_(linkage_.depth_first(root)),
        plan_(context, scene, root, links_, with_kinematics),
        extras_(linkage_, root, links_),
        meshes_(context, scene, links_),
        controllers_(context, meshes_, scene, plan_),
        widgets_(scene, plan_, meshes_, controllers_, with_kinematics || !needs_no_extras(linkage_)),
        visual_scene_(add_visual_scene()),
        written_(linkage_.links().size()) {
    if (with_kinematics) kinematics_.emplace(linkage_);
  }

  void write() {
    add_links();
    if (plan_.top() == NodePlan::Top::world) {
      add_closures(visual_scene_.node(), {});
      add_msim_extra(visual_scene_, "msim_world", msim::world_type());
    } else if (plan_.top() == NodePlan::Top::skip) {
      add_msim_extra(visual_scene_, "msim_skip", msim::skip_type(plan_[links_.front()].id));
    }
    add_linkage_extra(visual_scene_);
    if (whole_) write_behaviours(linkage_.behaviours.get(), visual_scene_.extra());
    context_.add_foreign_extras(plan_.scene_source(), visual_scene_.extra());
    add_optics();
    if (context_.is_1_4) keep_joints_apart();
    add_clips(context_, scene_, plan_, controllers_);
    if (!kinematics_) return;
    kinematics_->write(context_.root, plan_[links_.front()].id);
    add_physics(context_, linkage_, plan_, meshes_);
  }

 private:
  struct Written {
    collada::node_type* node = nullptr;  ///< Null for the link that the visual scene stands for.
    std::size_t depth = 0;
  };

  collada::visual_scene_type& add_visual_scene() {
    auto& scenes = only_library(context_.root.library_visual_scenes()).visual_scene();
    scenes.push_back(collada::visual_scene_type());
    collada::visual_scene_type& visual_scene = scenes.back();
    visual_scene.id(plan_.scene_id());
    const SourceElementPtr& source = plan_.scene_source();
    if (plan_.top() == NodePlan::Top::root) {
      visual_scene.name(xml_safe(spelling_of(linkage_.name(links_.front()), source)));
    } else if (source && !source->name.empty()) {
      visual_scene.name(source->name);
    }
    context_.root.scene(collada::COLLADA_scene());
    context_.root.scene()->instance_visual_scene(collada::instance_with_extra_type("#" + plan_.scene_id()));
    return visual_scene;
  }

  void add_links() {
    const LinkId first = links_.front();
    for (const LinkId link : links_) {
      const Eigen::Affine3d pose = scene_.nodes.empty() ? Eigen::Affine3d(linkage_.carrier_from_link(link))
                                                        : stored_transform(scene_, link);
      const LinkId carrier = linkage_.carrier(link);
      if (extras_.includes(carrier)) {
        add_child(written_[carrier.index], link, pose, true);
      } else if (plan_.top() == NodePlan::Top::root) {
        add_fittings(visual_scene_.node(), link);
      } else if (plan_.top() == NodePlan::Top::world || link == first) {
        add_child({}, link, pose, !carrier);
      } else {
        add_child(written_[first.index], link, linkage_.carrier_from_link(first).inverse() * pose, false);
      }
    }
  }

  /// `is_on_carrier` says that `parent` stands for the link's carrier.
  void add_child(const Written& parent, LinkId link, const Eigen::Affine3d& pose, bool is_on_carrier) {
    const bool is_nested = parent.depth < max_nested_nodes;
    Nodes& siblings = !is_nested    ? only_library(context_.root.library_nodes()).node()
                      : parent.node ? parent.node->node()
                                    : visual_scene_.node();
    written_[link.index] = {&add_link(siblings, link, pose, is_on_carrier), is_nested ? parent.depth + 1 : 1};
    if (!is_nested) parent.node->instance_node().push_back(collada::instance_node_type("#" + plan_[link].id));
  }

  collada::node_type& add_link(Nodes& siblings, LinkId link, const Eigen::Affine3d& pose,
                               bool is_on_carrier) {
    const SourceElementPtr source = plan_.source_of(link);
    const std::string& name =
        kinematics_ ? kinematics_->name_of(link) : spelling_of(linkage_.name(link), source);
    const bool needs_extra =
        !is_on_carrier || !is_plain(linkage_, link) || (kinematics_ && name != linkage_.name(link));
    const std::optional<Eigen::Affine3d> scale =
        needs_extra || kinematics_ ? std::nullopt : widgets_.common_scale(link);

    collada::node_type& node = add_node(siblings, name, Eigen::Affine3d::Identity());
    const PlannedNode& planned = plan_[link];
    node.id(planned.id);
    if (!planned.sid.empty()) node.sid(planned.sid);
    if (planned.is_joint) node.type(collada::node_enum::JOINT);
    add_transforms(node, link, scale ? pose * *scale : pose);
    widgets_.add_widgets(link, node, scale.has_value(), visual_scene_.node());
    add_fittings(node.node(), link);
    write_behaviours(linkage_[link].behaviours.get(), node.extra());
    if (needs_extra) {
      msim::link_type extra = extras_.link_extra(link);
      for (const CollisionShape& shape : linkage_.shapes(link))
        extra.shape().push_back(shape_extra(shape, meshes_.url_of(shape)));
      add_msim_extra(node, "msim_link", extra);
    }
    context_.add_foreign_extras(source, node.extra());
    return node;
  }

  void add_transforms(collada::node_type& node, LinkId link, const Eigen::Affine3d& pose) {
    if (const JointId joint = linkage_.parent_joint(link); kinematics_ && kinematics_->moves(joint)) {
      kinematics_->add_transforms(joint, node);
    } else if (!scene_.nodes.empty() && !scene_.nodes[link.index].transforms.empty()) {
      for (std::size_t k = 0; const TransformStep& step : scene_.nodes[link.index].transforms)
        add_transform(node, step, transform_sid(k++));
    } else if (!pose.matrix().isIdentity(0)) {
      add_transform(node, matrix_step(pose), {});
    }
  }

  /// For a node that is no link's.
  std::string side_name(const std::string& name) {
    return kinematics_ ? kinematics_->claim_name(name) : name;
  }

  void add_fittings(Nodes& children, LinkId link) {
    for (const Subframe& subframe : linkage_.subframes(link)) {
      const SourceElementPtr& source = subframe.source_element;
      collada::node_type& node = add_node(children, side_name(subframe.name), subframe.pose);
      if (source && !source->id.empty()) node.id(context_.ids.keep(source->id));
      add_msim_extra(node, "msim_user_subframe", subframe_extra(subframe));
      context_.add_foreign_extras(source, node.extra());
    }
    add_closures(children, link);
  }

  void add_closures(Nodes& siblings, LinkId parent) {
    for (const JointId closure : linkage_.closures(parent)) {
      if (!extras_.includes(linkage_.child(closure))) continue;
      const SourceElementPtr& source = linkage_[closure].source_element;
      collada::node_type& node = add_node(siblings, side_name(linkage_.name(closure)), Pose::Identity());
      node.id(context_.ids.claim_for_paths(source, linkage_.name(closure)));
      add_msim_extra(node, "msim_closure", extras_.closure_extra(closure));
      context_.add_foreign_extras(source, node.extra());
      if (kinematics_ && kinematics_->moves(closure)) kinematics_->add_transforms(closure, node);
    }
  }

  /// The link's own node, unless a camera or a light lies or points elsewhere.
  collada::node_type& holder_of(LinkId link, const std::string& name, const Pose& in_link) {
    collada::node_type& node = *written_[link.index].node;
    const Pose pose = aim_of(in_node(scene_, link, in_link));
    return pose.matrix().isIdentity(1e-9) ? node : add_node(node.node(), side_name(name), pose);
  }

  void add_optics() {
    for (const Camera& camera : scene_.cameras)
      holder_of(camera.link, camera.name, camera.link_from_camera)
          .instance_camera()
          .push_back(collada::instance_camera_type(add_camera(context_, camera)));
    for (const Light& light : scene_.lights)
      holder_of(light.link, light.name, light.link_from_light)
          .instance_light()
          .push_back(collada::instance_light_type(add_light(context_, light)));
  }

  /// three.js puts the one thing that a node draws in the node's place, and then misses the bone.
  void keep_joints_apart() {
    for (const LinkId link : links_) {
      if (!plan_[link].is_joint) continue;
      collada::node_type& node = *written_[link.index].node;
      const std::size_t instances = node.instance_geometry().size() + node.instance_controller().size() +
                                    node.instance_camera().size() + node.instance_light().size() +
                                    node.instance_node().size();
      if (instances == 1 && node.node().empty()) add_widget_frame(node.node(), Eigen::Affine3d::Identity());
    }
  }

  void add_linkage_extra(collada::visual_scene_type& visual_scene) const {
    const bool knows_colours = linkage_.colours != ColourSpace::unspecified;
    if (!linkage_.gravity && linkage_.properties.empty() && !knows_colours) return;
    msim::linkage_type extra;
    if (knows_colours) extra.colours(linkage_.colours == ColourSpace::srgb ? "srgb" : "linear");
    if (const auto& gravity = linkage_.gravity) {
      extra.gravity(NumberList<double>{gravity->x(), gravity->y(), gravity->z()});
    }
    write_properties(linkage_.properties, extra.property());
    add_msim_extra(visual_scene, "msim_linkage", extra);
  }

  ExportContext& context_;
  const Linkage& linkage_;
  const Scene& scene_;
  bool whole_;
  std::vector<LinkId> links_;
  NodePlan plan_;
  ExtraWriter extras_;
  MeshLibrary meshes_;
  ControllerLibrary controllers_;
  WidgetWriter widgets_;
  collada::visual_scene_type& visual_scene_;
  std::vector<Written> written_;  ///< By link index.
  std::optional<KinematicsWriter> kinematics_;
};

}  // namespace

void add_scene(ExportContext& context, const Scene& scene, LinkId root, bool with_kinematics) {
  SceneWriter(context, scene, root, with_kinematics).write();
}

}  // namespace daekit::exporting
