#include "scene/chained_bones.hpp"

#include <algorithm>
#include <map>

#include "scene/nodes.hpp"

namespace daekit {
namespace {

using ChannelsByLink = std::map<LinkId, std::vector<Channel>>;

/// The steps of the new link, which hangs from the outer bone, repeat those from the world to each inner one.
Bone single_bone_for(Scene& scene, const Bone& outer, const std::vector<ChannelsByLink>& clips) {
  const LinkId added{static_cast<std::uint32_t>(scene.nodes.size())};
  std::vector<TransformStep> steps;
  const Bone* bone = &outer;
  for (; bone->inner; bone = bone->inner.get()) {
    steps.push_back(matrix_step(bone->inverse_bind));
    std::vector<LinkId> way;
    for (LinkId link = bone->inner->link; link; link = scene.linkage.carrier(link)) way.push_back(link);
    std::for_each(way.rbegin(), way.rend(), [&](LinkId link) {
      const std::size_t first = steps.size();
      const std::vector<TransformStep>& own = scene.nodes[link.index].transforms;
      steps.insert(steps.end(), own.begin(), own.end());
      if (own.empty()) steps.push_back(matrix_step(stored_transform(scene, link)));
      for (std::size_t clip = 0; clip < clips.size(); ++clip) {
        const auto found = clips[clip].find(link);
        if (found == clips[clip].end()) continue;
        for (const Channel& channel : found->second)
          scene.clips[clip].channels.push_back(
              {added, channel.what, first + channel.item, channel.member, channel.curve});
      }
    });
  }
  const auto name_of = [&](LinkId link) { return link ? scene.linkage.name(link) : "world"; };
  return {
      add_node(scene, name_of(outer.link) + '_' + name_of(bone->link), outer.link, std::move(steps), true),
      bone->inverse_bind};
}

bool is_chained(const Shape& shape) {
  return std::any_of(shape.bones.begin(), shape.bones.end(), [](const Bone& bone) { return bone.inner; });
}

}  // namespace

bool has_chained_bones(const Scene& scene) {
  return std::any_of(scene.nodes.begin(), scene.nodes.end(),
                     [](const SceneNode& node) { return std::ranges::any_of(node.shapes, is_chained); });
}

void add_links_for_chained_bones(Scene& scene) {
  if (!has_chained_bones(scene)) return;
  std::vector<ChannelsByLink> clips(scene.clips.size());
  for (std::size_t clip = 0; clip < clips.size(); ++clip) {
    for (const Channel& channel : scene.clips[clip].channels) {
      if (channel.what == Animated::transform) clips[clip][channel.link].push_back(channel);
    }
  }
  for (const LinkId link : scene.linkage.links()) {
    // Adding a link moves the nodes.
    std::vector<Shape> shapes = std::move(scene.nodes[link.index].shapes);
    for (Shape& shape : shapes) {
      for (Bone& bone : shape.bones) {
        if (bone.inner) bone = single_bone_for(scene, bone, clips);
      }
    }
    scene.nodes[link.index].shapes = std::move(shapes);
  }
}

}  // namespace daekit
