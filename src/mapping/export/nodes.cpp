#include <fmt/format.h>

#include <daekit/mapping/export.hpp>

#include "mapping/export/behaviours.hpp"
#include "mapping/export/extras.hpp"
#include "mapping/export/kinematics.hpp"
#include "mapping/export/libraries.hpp"
#include "mapping/export/physics.hpp"
#include "mapping/export/rig.hpp"
#include "scene/deform.hpp"
#include "scene/joint_motion.hpp"
#include "scene/nodes.hpp"
#include "scene/rigid_split.hpp"

namespace daekit::exporting {
namespace {

/// With the deepest coupling inside the deepest node, a document stays under the 256 levels of common
/// parsers.
constexpr std::size_t max_nested_nodes = 100;

using Nodes = xsd::cxx::tree::sequence<collada::node_type>;

collada::node_type& add_node(Nodes& siblings, const std::string& name, const Eigen::Affine3d& pose) {
  siblings.push_back(std::make_unique<collada::node_type>());
  collada::node_type& node = siblings.back();
  node.name(xml_safe(name));
  if (!pose.matrix().isIdentity(0)) add_transform(node, matrix_step(pose), {});
  return node;
}

/// Whether the nodes alone say all: the linkage is one tree of plain, welded links.
bool needs_no_extras(const Linkage& linkage) {
  const auto is_welded = [](const Dof& dof) { return dof.lock == 0 && dof.value == 0; };
  for (const LinkId id : linkage.links()) {
    const Link& link = linkage[id];
    if (link.mass_properties || link.flags != Flags() || !link.properties.empty() ||
        !linkage.subframes(id).empty() || !linkage.shapes(id).empty())
      return false;
    if (static_cast<bool>(linkage.carrier(id)) != static_cast<bool>(linkage.parent_joint(id))) return false;
  }
  for (const JointId id : linkage.joints()) {
    const Joint& joint = linkage[id];
    if (joint.mobility.type() != JointType::general || joint.flags != Flags() || !joint.properties.empty() ||
        !std::all_of(joint.mobility.begin(), joint.mobility.end(), is_welded))
      return false;
  }
  return linkage.children({}).size() == 1 && linkage.closures().empty() && linkage.sublinkages().empty() &&
         linkage.coupled_dofs().empty();
}

void write_units(const Linkage& linkage, collada::asset_type& asset) {
  constexpr std::pair<double, const char*> names[] = {
      {1, "meter"}, {0.01, "centimeter"}, {0.001, "millimeter"}, {0.0254, "inch"}, {0.3048, "foot"}};
  collada::asset_unit unit;
  unit.meter(linkage.meter);
  unit.name("unit");
  for (const auto& [meter, name] : names) {
    if (linkage.meter == meter) unit.name(name);
  }
  asset.unit(unit);
  asset.up_axis(std::string(to_string(linkage.up_axis)));
}

class SceneWriter {
 public:
  /// The scene must move no joints. Kinematics take no `root`.
  SceneWriter(const Scene& scene, LinkId root, Document& document, bool with_kinematics = false)
      : linkage_(scene.linkage),
        scene_(scene),
        is_rigged_(!scene.nodes.empty()),
        is_plain_(is_rigged_ && !with_kinematics && needs_no_extras(linkage_)),
        whole_(!root),
        links_(linkage_.depth_first(root)),
        extras_(linkage_, root, links_),
        meshes_(document, linkage_, links_),
        root_(document.edit()),
        written_(linkage_.links().size()),
        ids_(linkage_.links().size()) {
    for (std::size_t k = 0; k < links_.size(); ++k) ids_[links_[k].index] = fmt::format("link-{}", k + 1);
    if (is_rigged_) controllers_.emplace(root_, meshes_, scene, ids_);
    if (with_kinematics) kinematics_.emplace(linkage_);
  }

  void write() {
    if (links_.empty()) return;
    auto& scenes = only_library(root_.library_visual_scenes()).visual_scene();
    scenes.push_back(collada::visual_scene_type());
    collada::visual_scene_type& visual_scene = scenes.back();
    visual_scene.id("scene");
    root_.scene(collada::COLLADA_scene());
    root_.scene()->instance_visual_scene(collada::instance_with_extra_type("#scene"));

    const LinkId first = links_.front();
    const bool has_world = needs_world();
    for (const LinkId link : links_) {
      const Eigen::Affine3d pose =
          is_rigged_ ? stored_transform(scene_, link) : Eigen::Affine3d(linkage_.carrier_from_link(link));
      if (const LinkId carrier = linkage_.carrier(link); extras_.includes(carrier)) {
        add_child(written_[carrier.index], link, pose);
      } else if (has_world || link == first) {
        add_link(visual_scene.node(), link, pose, 1);
      } else {
        add_child(written_[first.index], link, linkage_.carrier_from_link(first).inverse() * pose);
      }
    }
    if (has_world) {
      add_closures(visual_scene.node(), {});
      add_msim_extra(visual_scene, "msim_world", msim::world_type());
    } else {
      add_msim_extra(visual_scene, "msim_skip", msim::skip_type(*written_[first.index].node->id()));
    }
    add_linkage_extra(visual_scene);
    if (whole_) write_behaviours(linkage_.behaviours.get(), visual_scene.extra());
    add_scene_parts();
    if (!kinematics_) return;
    kinematics_->write(root_, ids_[first.index]);
    add_physics(root_, linkage_, ids_, meshes_);
  }

 private:
  struct Written {
    collada::node_type* node = nullptr;
    std::size_t depth = 0;
  };

  /// Whether the first root's node cannot hold all else. It can hold further roots that have no joint.
  [[nodiscard]] bool needs_world() const {
    if (!whole_) return false;
    if (!linkage_.closures({}).empty()) return true;
    const std::vector<LinkId> roots = linkage_.children({});
    const auto has_joint = [&](LinkId link) { return static_cast<bool>(linkage_.parent_joint(link)); };
    return roots.size() > 1 && (is_rigged_ || kinematics_ || linkage_.sublinkage_of(roots.front()) ||
                                std::any_of(roots.begin() + 1, roots.end(), has_joint));
  }

  void add_child(const Written& parent, LinkId link, const Eigen::Affine3d& pose) {
    if (parent.depth < max_nested_nodes) {
      add_link(parent.node->node(), link, pose, parent.depth + 1);
    } else {
      const collada::node_type& node = add_link(only_library(root_.library_nodes()).node(), link, pose, 1);
      parent.node->instance_node().push_back(collada::instance_node_type("#" + *node.id()));
    }
  }

  collada::node_type& add_link(Nodes& siblings, LinkId link, const Eigen::Affine3d& pose, std::size_t depth) {
    const auto steps =
        is_rigged_ ? std::span(scene_.nodes[link.index].transforms) : std::span<const TransformStep>();
    const JointId joint = linkage_.parent_joint(link);
    const bool is_bound = kinematics_ && kinematics_->moves(joint);
    collada::node_type& node =
        add_node(siblings, kinematics_ ? kinematics_->name_of(link) : linkage_.name(link),
                 steps.empty() && !is_bound ? pose : Eigen::Affine3d::Identity());
    node.id(ids_[link.index]);
    if (is_bound) kinematics_->add_transforms(joint, node);
    for (std::size_t k = 0; !is_bound && k < steps.size(); ++k)
      add_transform(node, steps[k], transform_sid(k));
    written_[link.index] = {&node, depth};
    for (std::size_t k = 0; k < linkage_.widgets(link).size(); ++k) add_widget(node, link, k);
    for (const Subframe& subframe : linkage_.subframes(link)) {
      add_msim_extra(add_node(node.node(), side_name(subframe.name), subframe.pose), "msim_user_subframe",
                     subframe_extra(subframe));
    }
    add_closures(node.node(), link);
    write_behaviours(linkage_[link].behaviours.get(), node.extra());
    if (is_plain_) return node;
    msim::link_type extra = extras_.link_extra(link);
    for (const CollisionShape& shape : linkage_.shapes(link))
      extra.shape().push_back(shape_extra(shape, meshes_.url_of(shape)));
    add_msim_extra(node, "msim_link", extra);
    return node;
  }

  /// For a node that is no link's.
  std::string side_name(const std::string& name) {
    return kinematics_ ? kinematics_->claim_name(name) : name;
  }

  void add_widget(collada::node_type& node, LinkId link, std::size_t index) {
    const Shape* shape = is_rigged_ ? &scene_.nodes[link.index].shapes[index] : nullptr;
    if (shape && controllers_ && is_deformed(*shape)) return controllers_->add_instance(node, link, index);
    Widget widget = linkage_.widgets(link)[index];
    if (shape) widget.link_from_mesh = shape->node_from_mesh;
    auto instance = std::make_unique<collada::instance_geometry_type>(meshes_.url_of(widget));
    meshes_.describe(widget, *instance);
    node.instance_geometry().push_back(std::move(instance));
  }

  /// The link's own node, unless a camera or a light lies or points elsewhere.
  collada::node_type& holder_of(LinkId link, const std::string& name, const Pose& in_link) {
    collada::node_type& node = *written_[link.index].node;
    const Pose pose = aim_of(in_node(scene_, link, in_link));
    return pose.matrix().isIdentity(1e-9) ? node : add_node(node.node(), side_name(name), pose);
  }

  void add_scene_parts() {
    for (const Camera& camera : scene_.cameras)
      holder_of(camera.link, camera.name, camera.link_from_camera)
          .instance_camera()
          .push_back(collada::instance_camera_type(add_camera(root_, camera)));
    for (const Light& light : scene_.lights)
      holder_of(light.link, light.name, light.link_from_light)
          .instance_light()
          .push_back(collada::instance_light_type(add_light(root_, light)));
    for (const SceneNode& node : scene_.nodes) {
      for (const Shape& shape : node.shapes) {
        for (const Bone& bone : shape.bones) {
          if (!bone.link) continue;
          written_[bone.link.index].node->sid(ids_[bone.link.index]);
          written_[bone.link.index].node->type(collada::node_enum::JOINT);
        }
      }
    }
    add_clips(root_, scene_, ids_);
  }

  void add_closures(Nodes& siblings, LinkId parent) {
    for (const JointId closure : linkage_.closures(parent)) {
      if (!extras_.includes(linkage_.child(closure))) continue;
      collada::node_type& node = add_node(siblings, side_name(linkage_.name(closure)), Pose::Identity());
      add_msim_extra(node, "msim_closure", extras_.closure_extra(closure));
      if (!kinematics_ || !kinematics_->moves(closure)) continue;
      node.id(fmt::format("closure-{}", closure.index + 1));
      kinematics_->add_transforms(closure, node);
    }
  }

  void add_linkage_extra(collada::visual_scene_type& visual_scene) const {
    if (!linkage_.gravity && linkage_.properties.empty()) return;
    msim::linkage_type extra;
    if (const auto& gravity = linkage_.gravity) {
      extra.gravity(NumberList<double>{gravity->x(), gravity->y(), gravity->z()});
    }
    write_properties(linkage_.properties, extra.property());
    add_msim_extra(visual_scene, "msim_linkage", extra);
  }

  const Linkage& linkage_;
  const Scene& scene_;
  bool is_rigged_;
  bool is_plain_;
  bool whole_;
  std::vector<LinkId> links_;
  ExtraWriter extras_;
  MeshLibrary meshes_;
  collada::COLLADA& root_;
  std::vector<Written> written_;  ///< By link index.
  NodeIds ids_;
  std::optional<ControllerLibrary> controllers_;
  std::optional<KinematicsWriter> kinematics_;
};

Document export_whole(const Scene& scene, bool with_kinematics) {
  check_scene(scene);
  std::optional<Scene> prepared;
  if (!scene.nodes.empty() || moves_joints(scene)) {
    prepared = with_moving_nodes(scene);
    if (!prepared) throw std::invalid_argument("daekit: the joints that follow a clip cannot be sampled");
    // MSim's joints, subframes and masses are given in the frames of the links.
    if (with_kinematics || !needs_no_extras(scene.linkage)) make_nodes_rigid(*prepared);
  }
  const Scene& written = prepared ? *prepared : scene;
  Document document;
  write_units(written.linkage, document.edit().asset());
  SceneWriter(written, {}, document, with_kinematics).write();
  return document;
}

}  // namespace

Document export_with_kinematics(const Scene& scene) { return export_whole(scene, true); }

}  // namespace daekit::exporting

namespace daekit {

Document export_linkage(const Scene& scene, LinkId root) {
  if (!root) return exporting::export_whole(scene, false);
  if (!scene.nodes.empty() || !scene.clips.empty() || !scene.cameras.empty() || !scene.lights.empty())
    throw std::invalid_argument("daekit::export_linkage: a root takes a linkage, and no scene");
  Document document;
  exporting::write_units(scene.linkage, document.edit().asset());
  exporting::SceneWriter(scene, root, document).write();
  return document;
}

}  // namespace daekit
