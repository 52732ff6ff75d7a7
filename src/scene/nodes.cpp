#include "scene/nodes.hpp"

#include <algorithm>
#include <utility>

#include "linkage/internal/require.hpp"
#include "scene/curves.hpp"
#include "scene/node_player.hpp"
#include "scene/rigid_split.hpp"

namespace daekit {
namespace {

using linkage::require;

bool has_link(const Scene& scene, LinkId link) { return link.index < scene.linkage.links().size(); }

void check_skin(const Skin& skin, std::size_t vertices, std::size_t bones) {
  const bool has_spans =
      skin.starts.size() == vertices + 1 && skin.starts.back() <= skin.influences.size() &&
      std::adjacent_find(skin.starts.begin(), skin.starts.end(), std::greater_equal<>()) == skin.starts.end();
  const auto has_bone = [&](const Influence& influence) { return influence.bone < bones; };
  require(has_spans && std::all_of(skin.influences.begin(), skin.influences.end(), has_bone),
          "a skin needs influences for each vertex, and a bone for each influence");
}

void check_shape(const Scene& scene, const Shape& shape) {
  require(shape.mesh != nullptr, "a shape needs a mesh");
  const std::size_t vertices = shape.mesh->positions.size();
  require(shape.weights.size() == (shape.targets ? shape.targets->size() : 0),
          "a shape needs a weight for each target");
  for (std::size_t k = 0; k < shape.weights.size(); ++k) {
    const MorphTarget& target = (*shape.targets)[k];
    require(target.positions.size() == vertices &&
                (target.normals.empty() || target.normals.size() == shape.mesh->normals.size()),
            "a morph target must be as long as its mesh");
  }
  if (shape.skin) check_skin(*shape.skin, vertices, shape.bones.size());
  for (const Bone& outer : shape.bones) {
    for (const Bone* bone = &outer; bone; bone = bone->inner.get())
      require(!bone->link || has_link(scene, bone->link), "a bone's link is not in the scene");
  }
}

/// How many numbers the channel can set; 0 if the scene has no such thing.
std::size_t numbers_for(const Scene& scene, const Channel& channel) {
  if (!has_link(scene, channel.link)) return 0;
  if (channel.what == Animated::joint) {
    const JointId joint = scene.linkage.parent_joint(channel.link);
    return joint && channel.item < scene.linkage[joint].mobility.size() ? 1 : 0;
  }
  if (scene.nodes.empty()) return 0;
  const SceneNode& node = scene.nodes[channel.link.index];
  if (channel.what == Animated::weights)
    return channel.item < node.shapes.size() ? node.shapes[channel.item].weights.size() : 0;
  return channel.item < node.transforms.size() ? node.transforms[channel.item].numbers.size() : 0;
}

}  // namespace

void check_clip(const Scene& scene, const Clip& clip) {
  require(std::isfinite(clip.end - clip.start) && clip.start <= clip.end, "a clip must end after it starts");
  for (const Channel& channel : clip.channels) {
    require(channel.curve != nullptr, "a channel needs a curve");
    check_curve(*channel.curve);
    const std::size_t size = numbers_for(scene, channel);
    require(channel.member.value_or(0) < size && channel.curve->width == (channel.member ? 1 : size),
            "a channel must fit something in the scene");
  }
}

void check_scene(const Scene& scene) {
  require(scene.nodes.empty() || scene.nodes.size() == scene.linkage.links().size(),
          "a scene needs a node for each link, or none");
  for (LinkId link{0}; link.index < scene.nodes.size(); ++link.index) {
    const std::vector<Shape>& shapes = scene.nodes[link.index].shapes;
    require(shapes.size() == scene.linkage.widgets(link).size(), "a node needs a shape for each widget");
    for (const Shape& shape : shapes) check_shape(scene, shape);
  }
  for (const Clip& clip : scene.clips) check_clip(scene, clip);
  for (const Camera& camera : scene.cameras) require(has_link(scene, camera.link), "a camera needs a link");
  for (const Light& light : scene.lights) require(has_link(scene, light.link), "a light needs a link");
}

void move_link(Linkage& linkage, LinkId link, const Pose& carrier_from_link) {
  const JointId id = linkage.parent_joint(link);
  if (!id) return linkage.place(link, carrier_from_link);
  Joint& joint = linkage[id];
  const Mobility& mobility = joint.mobility;
  if (std::any_of(mobility.begin(), mobility.end(), [](const Dof& dof) { return !is_set(dof.lock); })) {
    const MobilityFit fit = fit_mobility(joint, carrier_from_link);
    joint.mobility.set_six_values(fit.values);
    if (fit.error.rotation < 1e-9 && fit.error.translation <= 1e-9 * carrier_from_link.translation().norm())
      return;
  }
  joint.parent_subframe.clear();
  joint.mobility_to_parent = Pose::Identity();
  joint.mobility_to_parent = carrier_from_link * child_to_parent(joint).inverse();
}

void complete_nodes(Scene& scene) {
  if (!scene.nodes.empty()) return;
  scene.nodes.resize(scene.linkage.links().size());
  for (const LinkId link : scene.linkage.links()) {
    for (const Widget& widget : scene.linkage.widgets(link))
      scene.nodes[link.index].shapes.push_back({widget.mesh, widget.link_from_mesh});
  }
}

LinkId add_node(Scene& scene, std::string name, LinkId carrier, std::vector<TransformStep> steps,
                bool keeps_steps) {
  const Eigen::Affine3d transform = product_of(steps);
  const Eigen::Matrix3d inherited = link_from_node(scene, carrier);
  const RigidSplit split = split_rigid({transform, parts_of(transform).rotation}, inherited);
  NewLink link{.name = std::move(name), .parent = carrier, .ground_from_link = split.rigid};
  if (carrier) link.joint = Joint{.mobility_to_parent = split.rigid};
  if (!keeps_steps && inverse_of(inherited)) steps.clear();
  scene.nodes.push_back({split.leftover, std::move(steps)});
  return scene.linkage.add_link(std::move(link));
}

void make_nodes_rigid(Scene& scene) {
  std::vector<Eigen::Affine3d> new_from_old(scene.nodes.size() + 1, Eigen::Affine3d::Identity());
  const auto change_of = [&](LinkId link) -> Eigen::Affine3d& { return new_from_old[link.index + 1U]; };
  for (LinkId link{0}; link.index < scene.nodes.size(); ++link.index) {
    Eigen::Matrix3d& stretch = scene.nodes[link.index].link_from_node;
    if (inverse_of(stretch)) change_of(link).linear() = std::exchange(stretch, Eigen::Matrix3d::Identity());
  }
  for (LinkId link{0}; link.index < scene.nodes.size(); ++link.index) {
    SceneNode& node = scene.nodes[link.index];
    if (!node.transforms.empty())
      node.transforms = framed(change_of(scene.linkage.carrier(link)), std::move(node.transforms),
                               change_of(link).inverse());
    for (Shape& shape : node.shapes) {
      if (!shape.skin) shape.node_from_mesh = change_of(link) * shape.node_from_mesh;
      for (Bone& bone : shape.bones) bone.inverse_bind = change_of(bone.link) * bone.inverse_bind;
    }
  }
  for (Clip& clip : scene.clips) {
    for (Channel& channel : clip.channels) {
      if (channel.what == Animated::transform && !is_needless(change_of(scene.linkage.carrier(channel.link))))
        ++channel.item;
    }
  }
}

Eigen::Matrix3d link_from_node(const Scene& scene, LinkId link) {
  return link.index < scene.nodes.size() ? scene.nodes[link.index].link_from_node
                                         : Eigen::Matrix3d::Identity().eval();
}

Eigen::Affine3d in_node(const Scene& scene, LinkId link, const Eigen::Affine3d& in_link) {
  const std::optional<Eigen::Matrix3d> node_from_link = inverse_of(link_from_node(scene, link));
  return node_from_link ? *node_from_link * in_link : Eigen::Affine3d::Identity();
}

Eigen::Affine3d stored_transform(const Scene& scene, LinkId link) {
  const LinkId carrier = scene.linkage.carrier(link);
  if (!inverse_of(link_from_node(scene, carrier))) return product_of(scene.nodes[link.index].transforms);
  return in_node(scene, carrier,
                 scene.linkage.carrier_from_link(link) * Eigen::Affine3d(link_from_node(scene, link)));
}

Eigen::Affine3d product_of(std::span<const TransformStep> steps) {
  Eigen::Affine3d product = Eigen::Affine3d::Identity();
  for (const TransformStep& step : steps) {
    if (const auto matrix = to_matrix(step.kind, step.numbers)) product = product * *matrix;
  }
  return product;
}

TransformStep matrix_step(const Eigen::Affine3d& matrix) {
  TransformStep step{TransformKind::matrix, std::vector<double>(16)};
  // Adding 0 turns -0 into 0.
  Eigen::Matrix4d::Map(step.numbers.data()) = matrix.matrix().transpose().array() + 0.0;
  return step;
}

bool is_needless(const Eigen::Affine3d& matrix) {
  return matrix.linear().isIdentity(1e-12) && matrix.translation().isZero(0);
}

std::vector<TransformStep> framed(const Eigen::Affine3d& before, std::vector<TransformStep> steps,
                                  const Eigen::Affine3d& after) {
  if (!is_needless(before)) steps.insert(steps.begin(), matrix_step(before));
  if (!is_needless(after)) steps.push_back(matrix_step(after));
  return steps;
}

std::map<LinkId, std::vector<const Channel*>> channels_by_link(const Clip& clip, Animated what) {
  std::map<LinkId, std::vector<const Channel*>> found;
  for (const Channel& channel : clip.channels) {
    if (channel.what == what) found[channel.link].push_back(&channel);
  }
  return found;
}

void apply_channel(const Channel& channel, double time, std::vector<double>& numbers) {
  evaluate_into(*channel.curve, time, &numbers[channel.member.value_or(0)]);
}

}  // namespace daekit
