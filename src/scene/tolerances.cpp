#include "scene/tolerances.hpp"

#include <algorithm>
#include <cmath>

#include "scene/extent.hpp"
#include "scene/nodes.hpp"

namespace daekit {

NodeTolerances::NodeTolerances(const Scene& scene)
    : scene_(scene),
      poses_(world_poses(scene.linkage)),
      bounds_(rough_bounds(scene.linkage, poses_)),
      chains_(poses_.size()) {
  for (const Clip& clip : scene.clips) {
    for (const Channel& channel : clip.channels) {
      if (channel.what != Animated::weights) chains_[channel.link.index] = 1;
    }
  }
  const std::vector<LinkId> order = scene.linkage.depth_first();
  for (const LinkId link : order) {
    if (const LinkId carrier = scene.linkage.carrier(link)) chains_[link.index] += chains_[carrier.index];
  }
  std::for_each(order.rbegin(), order.rend(), [&](LinkId link) {
    if (const LinkId carrier = scene.linkage.carrier(link))
      chains_[carrier.index] = std::max(chains_[carrier.index], chains_[link.index]);
  });
}

/// The nodes of a chain share the tolerance, and so do the strands of a node.
NodeTolerances::Bounds NodeTolerances::of(LinkId link, const Eigen::Vector3d& scale) const {
  const double size = size_of(bounds_, scene_.linkage);
  const double miss = share * size / static_cast<double>(4 * std::min(chains_[link.index], longest_chain));
  const double reach = size + bounds_.exteriorDistance(poses_[link].translation());
  const double angle = std::max(miss / reach, 1e-6);
  const auto or_one = [](double factor) { return std::isnormal(factor) ? factor : 1; };
  const double outer_scale =
      or_one(link_from_node(scene_, scene_.linkage.carrier(link)).colwise().norm().maxCoeff());
  return {miss / outer_scale, angle, angle * or_one(scale.cwiseAbs().minCoeff())};
}

}  // namespace daekit
