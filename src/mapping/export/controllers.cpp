#include <algorithm>
#include <optional>
#include <unordered_map>

#include "mapping/common/foreign_extra.hpp"
#include "mapping/export/geometry.hpp"
#include "mapping/export/rig.hpp"
#include "scene/deform.hpp"
#include "scene/nodes.hpp"
#include "scene/rigid_split.hpp"
#include "support/numbers.hpp"
#include "xml/build.hpp"
#include "xml/serialise.hpp"

namespace daekit::exporting {
namespace {

/// Fills `<vcount>` and `<v>`, and returns the weights, each once.
std::vector<double> list_influences(const Skin& skin, const conditioning::Corners& vertices,
                                    std::span<const std::int64_t> joint_of,
                                    collada::skin_vertex_weights& lists) {
  lists.vcount(collada::skin_vertex_weights::vcount_type());
  lists.v(collada::skin_vertex_weights::v_type());
  std::vector<double> weights;
  std::unordered_map<float, std::int64_t> places;
  for (const std::uint32_t vertex : vertices) {
    const std::span<const Influence> influences = influences_of(skin, vertex);
    lists.vcount()->push_back(influences.size());
    for (const Influence& influence : influences) {
      const auto [place, is_new] = places.try_emplace(influence.weight, std::ssize(weights));
      if (is_new) weights.push_back(widened(influence.weight));
      lists.v()->insert(lists.v()->end(), {joint_of[influence.bone], place->second});
    }
  }
  return weights;
}

/// The joint -1 has no matrix, so that of the world goes into the bind shape. Nothing if the other bones
/// cannot undo that.
std::optional<Shape> with_world_in_bind_shape(Shape shape) {
  const auto world =
      std::find_if(shape.bones.begin(), shape.bones.end(), [](const Bone& bone) { return !bone.link; });
  if (world == shape.bones.end() || is_needless(world->inverse_bind)) return shape;
  const Eigen::Affine3d world_from_bind = world->inverse_bind;
  const Eigen::Affine3d bind_from_world = world_from_bind.inverse();
  shape.node_from_mesh = world_from_bind * shape.node_from_mesh;
  bool fits = inverse_of(world_from_bind.linear()) && shape.node_from_mesh.matrix().allFinite();
  for (Bone& bone : shape.bones) {
    bone.inverse_bind = bone.inverse_bind * bind_from_world;
    fits = fits && bone.inverse_bind.matrix().allFinite();
  }
  return fits ? std::optional(std::move(shape)) : std::nullopt;
}

/// assimp, up to 6.0 at least, refuses a file in which it draws the base of a morph. It takes the last
/// `<skin>` anywhere in a controller for the base, so this one names a target, which is never drawn.
collada::extra_type decoy_for_assimp(const Geometry& geometry) {
  xml::Tree tree;
  xml::Element& technique = xml::add_root(tree, "technique");
  xml::add(technique, "skin", {{"source", "#" + geometry.target_ids.front()}})
      .set_namespace(decoy_namespace, {});
  collada::extra_type extra;
  extra.technique().push_back(Technique("assimp", xml::serialise_content(technique, {})));
  return extra;
}

bool follows_world(const Shape& shape) {
  const auto is_on_world = [&](const Influence& influence) { return !shape.bones[influence.bone].link; };
  return shape.skin && std::ranges::any_of(shape.skin->influences, is_on_world);
}

}  // namespace

void add_world_bone(Scene& scene, bool is_1_4) {
  const auto needs_link = [&](const Shape& shape) {
    return follows_world(shape) && (is_1_4 || !with_world_in_bind_shape(shape));
  };
  const auto has_need = [&](const SceneNode& node) { return std::ranges::any_of(node.shapes, needs_link); };
  if (std::ranges::none_of(scene.nodes, has_need)) return;
  NewLink added{.name = "bind_shape"};
  const LinkId root = scene.linkage.children({}).front();
  if (scene.nodes[root.index].transforms.empty() && stored_transform(scene, root).matrix().isIdentity(0)) {
    added.parent = root;
    added.joint.emplace();
  }
  const LinkId link = scene.linkage.add_link(std::move(added));
  scene.nodes.emplace_back();
  for (SceneNode& node : scene.nodes) {
    for (Shape& shape : node.shapes) {
      if (!needs_link(shape)) continue;
      for (Bone& bone : shape.bones) bone.link = bone.link ? bone.link : link;
    }
  }
}

collada::controller_type& ControllerLibrary::add_controller(const std::string& wanted_id) {
  auto& controllers = only_library(context_.root.library_controllers()).controller();
  controllers.push_back(collada::controller_type());
  controllers.back().id(context_.ids.fresh(wanted_id));
  return controllers.back();
}

std::string ControllerLibrary::add_morph(const Shape& shape, const Geometry& geometry,
                                         std::string& weights_path) {
  collada::controller_type& controller = add_controller(geometry.id + "-morph");
  std::string stem = *controller.id();
  std::replace(stem.begin(), stem.end(), '.', '_');
  const std::string targets_id = context_.ids.fresh_source(stem + "-targets");
  weights_path = context_.ids.fresh_source(stem + "-weights");
  collada::morph_targets targets;
  targets.input().push_back(collada::input_local_type("MORPH_TARGET", "#" + targets_id));
  targets.input().push_back(collada::input_local_type("MORPH_WEIGHT", "#" + weights_path));
  collada::morph_type morph(targets, "#" + geometry.id);
  morph.source().push_back(source_of_words(targets_id, geometry.target_ids, "MORPH_TARGET", "IDREF"));
  morph.source().push_back(source_of(weights_path, shape.weights, 1, {"MORPH_WEIGHT"}));
  if (context_.is_1_4) {
    // On a target without a slash, three.js throws, and assimp overwrites the transform of some node.
    morph.source().back().technique_common()->accessor().param().front().sid("weights");
    weights_path += "/weights";
    controller.extra().push_back(decoy_for_assimp(geometry));
  }
  controller.morph(morph);
  return "#" + *controller.id();
}

std::string ControllerLibrary::add_skin(const Shape& shape, const Geometry& geometry,
                                        const std::string& url) {
  collada::controller_type& controller = add_controller(geometry.id + "-skin");
  std::vector<std::string> names;
  std::vector<double> matrices;
  std::vector<std::int64_t> joint_of;
  for (const Bone& bone : shape.bones) {
    joint_of.push_back(bone.link ? std::ssize(names) : -1);
    if (!bone.link) continue;
    names.push_back(plan_[bone.link].sid);
    const std::vector<double> numbers = matrix_step(bone.inverse_bind).numbers;
    matrices.insert(matrices.end(), numbers.begin(), numbers.end());
  }
  const std::string joints_id = context_.ids.fresh_source(*controller.id() + "-joints");
  const std::string matrices_id = context_.ids.fresh_source(*controller.id() + "-matrices");
  const std::string weights_id = context_.ids.fresh_source(*controller.id() + "-weights");
  collada::skin_joints joints;
  joints.input().push_back(collada::input_local_type("JOINT", "#" + joints_id));
  joints.input().push_back(collada::input_local_type("INV_BIND_MATRIX", "#" + matrices_id));
  auto skin = std::make_unique<collada::skin_type>(
      joints, collada::skin_vertex_weights(geometry.vertex_of.size()), url);
  collada::skin_vertex_weights& lists = skin->vertex_weights();
  lists.input().push_back(collada::input_local_offset_type(0, "JOINT", "#" + joints_id));
  lists.input().push_back(collada::input_local_offset_type(1, "WEIGHT", "#" + weights_id));
  skin->bind_shape_matrix(collada::skin_type::bind_shape_matrix_type());
  for (const double number : matrix_step(shape.node_from_mesh).numbers)
    skin->bind_shape_matrix()->push_back(number);
  skin->source().push_back(source_of_words(joints_id, names, "JOINT"));
  skin->source().push_back(source_of(matrices_id, std::move(matrices), 16, {"TRANSFORM"}));
  skin->source().push_back(source_of(
      weights_id, list_influences(*shape.skin, geometry.vertex_of, joint_of, lists), 1, {"WEIGHT"}));
  controller.skin(std::move(skin));
  return "#" + *controller.id();
}

void ControllerLibrary::add_instance(collada::node_type& node, LinkId link, std::size_t index) {
  const Shape& given = scene_.nodes[link.index].shapes[index];
  const Shape shape = with_world_in_bind_shape(given).value_or(given);
  const Geometry& geometry = meshes_.geometry_for(shape);
  const std::string morph =
      shape.weights.empty() ? "" : add_morph(shape, geometry, weights_paths_[{link, index}]);
  // In 1.4.1, nothing instances the morph, as in Blender's files: pycollada and three.js refuse a skin of
  // one, and assimp any instance.
  const bool is_beside = morph.empty() || context_.is_1_4;
  const Widget& widget = scene_.linkage.widgets(link)[index];
  if (is_beside && !shape.skin) {
    collada::instance_geometry_type instance("#" + geometry.id);
    meshes_.describe(widget, geometry, instance, morph);
    node.instance_geometry().push_back(instance);
    return;
  }
  collada::instance_controller_type instance(
      shape.skin ? add_skin(shape, geometry, is_beside ? "#" + geometry.id : morph) : morph);
  std::set<LinkId> roots;
  for (const Bone& bone : shape.bones) {
    if (shape.skin && bone.link) roots.insert(plan_[bone.link].root_joint);
  }
  for (const LinkId root : roots) instance.skeleton().push_back("#" + plan_[root].id);
  meshes_.describe(widget, geometry, instance, is_beside ? morph : "");
  node.instance_controller().push_back(instance);
}

}  // namespace daekit::exporting
