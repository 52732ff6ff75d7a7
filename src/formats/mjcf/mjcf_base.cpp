#include "formats/mjcf/mjcf_base.hpp"

#include <set>

#include "diagnostics/codes/solving.hpp"
#include "linkage/internal/axis_chain.hpp"
#include "linkage/internal/dofs.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

bool has_only_freedom(const Linkage& linkage, JointId joint) {
  if (!is_afloat(linkage[joint].mobility)) return false;
  for (DofId dof{joint}; dof.index < linkage[joint].mobility.size(); ++dof.index) {
    const Dof& own = linkage[dof];
    if (stiffness_of(linkage, dof) != 0 || own.damping != 0 || own.friction != 0 || own.effort_limit > 0)
      return false;
  }
  return true;
}

/// The free bodies by their roots, and under the null link all that is tied to the world.
struct Trees {
  std::map<LinkId, std::vector<LinkId>> links;
  std::set<LinkId> jointed;  ///< Those that have a moving joint below the root.

  explicit Trees(const Linkage& linkage) {
    const std::vector<LinkId> roots = free_roots_of(linkage);
    const LinearCouplings couplings(linkage);
    for (const LinkId link : linkage.depth_first()) {
      const LinkId root = roots[link.index];
      const JointId joint = linkage.parent_joint(link);
      links[root].push_back(link);
      if (link != root && joint && !couplings.is_rigid(joint)) jointed.insert(root);
    }
  }

  /// The free robots, or without any robot the free objects.
  [[nodiscard]] std::vector<LinkId> floating_bases() const {
    std::vector<LinkId> bases;
    for (const auto& entry : links) {
      if (entry.first && (jointed.empty() || jointed.contains(entry.first))) bases.push_back(entry.first);
    }
    return bases;
  }
};

std::vector<LinkId> free_the_roots(Linkage& linkage, Output& output) {
  const std::vector<LinkId> free_roots = free_roots_of(linkage);
  const std::vector<bool> moves = moving_links(linkage);
  std::vector<LinkId> roots = linkage.children({});
  std::erase_if(roots, [&](LinkId root) { return static_cast<bool>(free_roots[root.index]); });
  const auto pinned =
      std::find_if(roots.begin(), roots.end(), [&](LinkId root) { return moves[root.index]; });
  if (pinned != roots.end() || !linkage.closures({}).empty()) {
    const JointId joint =
        pinned != roots.end() ? linkage.parent_joint(*pinned) : linkage.closures({}).front();
    output.report(
        codes::invalid_request,
        "there is no base to free, as joint " + quote(linkage.name(joint)) + " moves on the world itself",
        "Leave out --base free, or put that joint on a link.");
    return {};
  }
  for (const LinkId root : roots) {
    for (DofId dof{linkage.parent_joint(root)}; dof.joint && dof.index < linkage[dof.joint].mobility.size();
         ++dof.index)
      linkage.uncouple(dof);
    linkage.attach(root, {}, {JointType::general, linkage.carrier_from_link(root)}, "floating_base");
  }
  return roots;
}

}  // namespace

std::vector<LinkId> free_roots_of(const Linkage& linkage) {
  std::set<JointId> coupled;
  for (const DofId follower : linkage.coupled_dofs()) {
    coupled.insert(follower.joint);
    for (const DofId input : linkage.coupling(follower)->inputs()) coupled.insert(input.joint);
  }
  std::vector<LinkId> roots(linkage.links().size());
  for (const LinkId link : linkage.depth_first()) {
    const JointId joint = linkage.parent_joint(link);
    const LinkId carrier = linkage.carrier(link);
    const bool is_free = joint && has_only_freedom(linkage, joint) && !coupled.contains(joint);
    roots[link.index] = is_free ? link : carrier ? roots[carrier.index] : LinkId();
  }
  return roots;
}

std::vector<LinkId> choose_base(Linkage& linkage, Base base, Output& output) {
  if (base == Base::as_loaded) return {};
  std::vector<LinkId> floating = Trees(linkage).floating_bases();
  if (base == Base::free) return floating.empty() ? free_the_roots(linkage, output) : floating;
  for (const LinkId link : floating) {
    const JointId joint = linkage.parent_joint(link);
    for (DofId dof{joint}; dof.index < linkage[joint].mobility.size(); ++dof.index)
      linkage[dof].lock = linkage[dof].value;
  }
  return {};
}

void put_on_floor(Linkage& linkage, std::span<const LinkId> bases, const Colliders& colliders,
                  Solids& solids) {
  if (bases.empty()) return;
  const std::vector<bool> moves = moving_links(linkage);
  for (const LinkId link : linkage.links()) {
    if (!moves[link.index] && !colliders[link.index].empty()) return;
  }
  const Trees trees(linkage);
  const Poses poses = world_poses(linkage);
  for (const LinkId base : bases) {
    const auto tree = trees.links.find(base);
    if (tree == trees.links.end()) continue;
    const LinkId carrier = linkage.carrier(base);
    const Pose frame = carrier ? poses[carrier] : Pose::Identity();
    Pose& origin = linkage[linkage.parent_joint(base)].mobility_to_parent;
    origin = frame.inverse() * move_to_rest(linkage, poses, colliders, tree->second, solids) * frame * origin;
  }
}

std::vector<Support> supports_of_bases(const Linkage& linkage, const Colliders& colliders, Solids& solids) {
  const Trees trees(linkage);
  const Poses poses = world_poses(linkage);
  std::vector<Support> all;
  for (const LinkId root : trees.jointed) {
    if (!root) continue;
    const std::vector<Support> own = supports_of(linkage, poses, colliders, trees.links.at(root), solids);
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

}  // namespace daekit
