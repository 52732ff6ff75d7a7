#include "linkage/statics/groups.hpp"

#include <algorithm>

#include "linkage/internal/disjoint_sets.hpp"
#include "linkage/internal/dofs.hpp"

namespace daekit::linkage {

Eigen::Index Group::column_of(DofId dof) const {
  const auto found = std::lower_bound(variables.begin(), variables.end(), dof);
  return found != variables.end() && *found == dof ? found - variables.begin() : -1;
}

std::vector<Group> group_dofs(const Linkage& linkage, const std::function<bool(DofId)>& is_variable,
                              Ties ties) {
  const std::size_t joints = linkage.joints().size();
  DisjointSets sets(joints);
  std::vector<bool> is_tied(joints);
  const auto tie = [&](JointId first, JointId second) {
    is_tied[first.index] = is_tied[second.index] = true;
    sets.join(first.index, second.index);
  };
  const std::vector<LinkId> order = linkage.depth_first();
  std::vector<LoopGroup> all_loops = group_closures(linkage);
  for (const LoopGroup& loops : all_loops) {
    for (const LoopEnds& loop : loops.loops) tie(loop.closure, loops.loops.front().closure);
    for (const LinkId link : loops.links) {
      if (const JointId joint = linkage.parent_joint(link)) tie(joint, loops.loops.front().closure);
    }
  }
  const std::vector<DofId> followers = linkage.coupled_dofs();
  for (const DofId follower : followers) {
    tie(follower.joint, follower.joint);
    for (const DofId input : linkage.coupling(follower)->inputs()) tie(follower.joint, input.joint);
  }
  std::vector<JointId> movers(order.size());  // By link: the nearest joint above it that has a variable.
  if (ties == Ties::all) {
    std::vector<bool> moves(joints);
    for_each_dof(linkage,
                 [&](DofId dof) { moves[dof.joint.index] = moves[dof.joint.index] || is_variable(dof); });
    for (const LinkId link : order) {
      const JointId own = linkage.parent_joint(link);
      const JointId above = linkage.carrier(link) ? movers[linkage.carrier(link).index] : JointId();
      movers[link.index] = own && moves[own.index] ? own : above;
      if (movers[link.index] != above) tie(own, above ? above : own);
    }
  }

  std::vector<Group> groups;
  std::map<std::uint32_t, std::size_t> places;
  const auto group_of = [&](JointId joint) -> Group& {
    const auto [entry, is_new] = places.try_emplace(sets.find(joint.index), groups.size());
    return is_new ? groups.emplace_back() : groups[entry->second];
  };
  for_each_dof(linkage, [&](DofId dof) {
    if (!is_tied[dof.joint.index]) return;
    if (dof.index == 0) group_of(dof.joint).joints.push_back(dof.joint);
    if (is_variable(dof)) group_of(dof.joint).variables.push_back(dof);
  });
  for (LoopGroup& loops : all_loops) {
    Group& group = group_of(loops.loops.front().closure);
    for (const LoopEnds& loop : loops.loops) group.closures.push_back(loop.closure);
    group.loops.push_back(std::move(loops));
  }
  for (const DofId follower : followers) group_of(follower.joint).followers.push_back(follower);
  for (const LinkId link : order) {
    if (movers[link.index]) group_of(movers[link.index]).links.push_back(link);
  }
  return groups;
}

}  // namespace daekit::linkage
