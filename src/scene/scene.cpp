#include <daekit/linkage/sweep.hpp>
#include <daekit/scene/scene.hpp>

#include "linkage/internal/require.hpp"
#include "scene/joint_player.hpp"
#include "scene/node_player.hpp"
#include "scene/nodes.hpp"
#include "scene/rigid_split.hpp"

namespace daekit {
namespace {

void move_nodes(Scene& scene, const Clip& clip, double time) {
  auto channels = channels_by_link(clip, Animated::transform);
  if (channels.empty()) return;
  std::vector<Eigen::Affine3d> stored;
  for (const LinkId link : scene.linkage.links()) stored.push_back(stored_transform(scene, link));
  std::vector<bool> restretched(stored.size());
  for (const LinkId link : scene.linkage.depth_first()) {
    SceneNode& node = scene.nodes[link.index];
    const LinkId carrier = scene.linkage.carrier(link);
    const auto own = channels.find(link);
    if (own == channels.end() && !(carrier && restretched[carrier.index])) continue;
    const Eigen::Matrix3d inherited = link_from_node(scene, carrier);
    Eigen::Affine3d transform = stored[link.index];
    if (own != channels.end()) {
      node.transforms = NodePlayer(node.transforms, std::move(own->second)).steps_at(time);
      transform = product_of(node.transforms);
    } else if (node.transforms.empty() && !inverse_of(inherited)) {
      node.transforms = {matrix_step(transform)};
    }
    const RigidSplit split = split_rigid({transform, parts_of(transform).rotation}, inherited);
    restretched[link.index] = split.leftover != node.link_from_node;
    node.link_from_node = split.leftover;
    move_link(scene.linkage, link, split.rigid);
  }
}

}  // namespace

Scene scene_at(Scene scene, const Clip& clip, double time) {
  check_scene(scene);
  check_clip(scene, clip);
  linkage::require(std::isfinite(time), "a time must be finite");
  time = std::min(clip.start + time, clip.end);
  if (JointPlayer player(scene.linkage, clip); !player.driven().empty())
    set_all_values(scene.linkage, player.values_at(time));
  move_nodes(scene, clip, time);
  settle(scene.linkage);
  for (const Channel& channel : clip.channels) {
    if (channel.what == Animated::weights)
      apply_channel(channel, time, scene.nodes[channel.link.index].shapes[channel.item].weights);
  }
  update_widgets(scene);
  return scene;
}

Scene animate_sweep(Scene scene, const Sweep& sweep, double seconds) {
  linkage::require(seconds > 0 && std::isfinite(seconds), "a sweep must take some time");
  const std::vector<std::size_t> offsets = value_offsets(scene.linkage);
  std::vector<const SweepSample*> assembled;
  const DofRange span = sweep.request.range()
                            ? *sweep.request.range()
                            : DofRange{.to = static_cast<double>(sweep.request.samples() - 1)};
  Curve timing;
  for (const SweepSample& sample : sweep.samples) {
    linkage::require(sample.values.size() == offsets.back(), "the sweep is not one of this linkage");
    if (!sample.assembled && !assembled.empty()) timing.interpolations.back() = Interpolation::step;
    if (!sample.assembled) continue;
    assembled.push_back(&sample);
    const double range = span.to - span.from;
    timing.times.push_back(range == 0 ? 0 : seconds * ((sample.value - span.from) / range));
    timing.interpolations.push_back(Interpolation::linear);
  }
  Clip clip{"sweep", 0, seconds};
  if (!assembled.empty()) set_all_values(scene.linkage, assembled.front()->values);
  const Linkage& linkage = scene.linkage;
  for (const JointId joint : linkage.joints()) {
    for (DofId dof{joint}; !assembled.empty() && dof.index < linkage[joint].mobility.size(); ++dof.index) {
      if (linkage.is_closure(joint) || (is_set(linkage[dof].lock) && dof != span.dof)) continue;
      auto curve = std::make_shared<Curve>(timing);
      for (const SweepSample* sample : assembled)
        curve->values.push_back(sample->values[offsets[joint.index] + dof.index]);
      clip.channels.push_back({linkage.child(joint), Animated::joint, dof.index, {}, std::move(curve)});
    }
  }
  scene.clips = {std::move(clip)};
  update_widgets(scene);
  return scene;
}

}  // namespace daekit
