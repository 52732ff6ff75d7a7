#include "linkage/solver/partition.hpp"

#include <numeric>
#include <set>

#include "linkage/internal/disjoint_sets.hpp"
#include "linkage/solver/demands.hpp"

namespace daekit::linkage {
namespace {

/// The world and the top level are 0, and everything else is one more than its index.
template <class IdType>
std::uint32_t slot(IdType id) {
  return id.index + 1U;
}

/// Numbers the steps in which sublinkages are solved.
class Stages {
 public:
  Stages(const Linkage& linkage, Staging staging)
      : linkage_(linkage), stages_(linkage.sublinkages().size() + 1) {
    if (staging == Staging::all_at_once) return;
    // A sublinkage that is simultaneous belongs to the step of the nearest one around it that is not.
    std::vector<std::uint32_t> leaders(stages_.size());
    std::vector<std::vector<SublinkageId>> led(stages_.size());
    for (const SublinkageId id : linkage.sublinkages()) {
      const std::uint32_t outer = leaders[slot(linkage.parent(id))];
      const bool alone = linkage[id].disposition != Disposition::simultaneous;
      leaders[slot(id)] = alone ? slot(id) : outer;
      if (alone) led[outer].push_back(id);
    }
    // The walk runs from the last step to the first: the driven ones, the leader, the driving ones.
    auto next = static_cast<std::uint32_t>(stages_.size());
    std::vector<std::pair<std::uint32_t, bool>> pending{{0, false}};
    while (!pending.empty()) {
      const std::uint32_t leader = pending.back().first;
      const bool expanded = pending.back().second;
      pending.pop_back();
      if (expanded) {
        stages_[leader] = --next;
        continue;
      }
      for (const Disposition disposition : {Disposition::driving, Disposition::driven}) {
        if (disposition == Disposition::driven) pending.emplace_back(leader, true);
        for (const SublinkageId id : led[leader]) {
          if (linkage[id].disposition == disposition) pending.emplace_back(slot(id), false);
        }
      }
    }
    for (std::size_t k = 0; k < stages_.size(); ++k) stages_[k] = stages_[leaders[k]];
  }

  [[nodiscard]] std::uint32_t of(LinkId link) const { return stages_[slot(linkage_.sublinkage_of(link))]; }

  /// The latest step on the way from one link to the other.
  [[nodiscard]] std::uint32_t between(LinkId one, LinkId other) const {
    SublinkageId a = linkage_.sublinkage_of(one);
    SublinkageId b = linkage_.sublinkage_of(other);
    std::uint32_t latest = 0;
    while (true) {
      latest = std::max({latest, stages_[slot(a)], stages_[slot(b)]});
      if (a == b) return latest;
      SublinkageId& younger = slot(a) > slot(b) ? a : b;
      younger = linkage_.parent(younger);
    }
  }

 private:
  const Linkage& linkage_;
  std::vector<std::uint32_t> stages_;
};

using StagedGroups = std::vector<std::pair<std::uint32_t, LoopGroup>>;

StagedGroups find_groups(const Linkage& linkage, std::span<const Reach> reach, const Stages& stages) {
  std::map<std::uint32_t, std::vector<LoopEnds>> loops;
  for (std::size_t k = 0; k < linkage.closures().size(); ++k) {
    const JointId closure = linkage.closures()[k];
    const LoopEnds loop{closure, k, linkage.parent(closure), linkage.child(closure)};
    loops[stages.between(loop.parent, loop.child)].push_back(loop);
  }
  for (std::size_t k = 0; k < reach.size(); ++k) {
    // A driving sublinkage does its share before the step that a closure from the world would belong to.
    const LinkId link = reach[k].link;
    for (const std::uint32_t stage : std::set{stages.of(link), stages.between({}, link)}) {
      loops[stage].push_back({{}, k, {}, link});
    }
  }
  StagedGroups groups;
  if (loops.empty()) return groups;
  LoopGrouper grouper(linkage);
  for (const auto& [stage, ends] : loops) {
    for (LoopGroup& group : grouper.group(ends)) groups.emplace_back(stage, std::move(group));
  }
  return groups;
}

/// Of the coupled DoF, those that lie on a loop, have demands, or feed one that does.
std::vector<DofId> relevant_followers(const Linkage& linkage, const std::vector<DofId>& coupled,
                                      const StagedGroups& groups) {
  std::vector<bool> on_loop(linkage.joints().size() + 1);
  for (const auto& entry : groups) {
    for (const LinkId link : entry.second.links) on_loop[slot(linkage.parent_joint(link))] = true;
  }
  std::vector<DofId> relevant;
  std::set<DofId> read;
  for (std::size_t k = coupled.size(); k-- > 0;) {
    const DofId dof = coupled[k];
    const bool has_demands = !demands_of(linkage, dof).is_empty();
    if (!has_demands && !on_loop[slot(dof.joint)] && !read.contains(dof)) continue;
    relevant.push_back(dof);
    for (const DofId input : linkage.coupling(dof)->inputs()) read.insert(input);
  }
  std::reverse(relevant.begin(), relevant.end());
  return relevant;
}

}  // namespace

Partition partition(const Linkage& linkage, std::span<const Reach> reach, Staging staging) {
  Partition result;
  const Stages stages(linkage, staging);
  for (const JointId joint : linkage.joints()) result.stages.push_back(stages.of(linkage.parent(joint)));
  const auto stage_of = [&](JointId joint) -> std::uint32_t& { return result.stages[joint.index]; };
  const std::vector<DofId> coupled = linkage.coupled_dofs();
  for (const DofId dof : coupled) {
    for (const DofId input : linkage.coupling(dof)->inputs()) {
      stage_of(dof.joint) = std::max(stage_of(dof.joint), stage_of(input.joint));
    }
  }
  StagedGroups groups = find_groups(linkage, reach, stages);
  const std::vector<DofId> followers = relevant_followers(linkage, coupled, groups);

  // The items are the joints, then the groups.
  const auto first_group = static_cast<std::uint32_t>(linkage.joints().size());
  DisjointSets items(first_group + groups.size());
  for (std::uint32_t k = 0; k < groups.size(); ++k) {
    for (const LinkId link : groups[k].second.links) {
      const JointId joint = linkage.parent_joint(link);
      if (joint && stage_of(joint) == groups[k].first) items.join(joint.index, first_group + k);
    }
  }
  for (const DofId dof : followers) {
    for (const DofId input : linkage.coupling(dof)->inputs()) {
      if (stage_of(input.joint) == stage_of(dof.joint)) items.join(dof.joint.index, input.joint.index);
    }
  }

  std::unordered_map<std::uint32_t, std::size_t> positions;
  const auto piece_of = [&](std::uint32_t item, std::uint32_t stage) -> Piece& {
    const auto [found, is_new] = positions.try_emplace(items.find(item), result.pieces.size());
    if (is_new) result.pieces.push_back({stage, {}, {}});
    return result.pieces[found->second];
  };
  for (std::uint32_t k = 0; k < groups.size(); ++k) {
    piece_of(first_group + k, groups[k].first).groups.push_back(std::move(groups[k].second));
  }
  for (const DofId dof : followers) piece_of(dof.joint.index, stage_of(dof.joint)).followers.push_back(dof);
  std::stable_sort(result.pieces.begin(), result.pieces.end(),
                   [](const Piece& a, const Piece& b) { return a.stage < b.stage; });
  return result;
}

}  // namespace daekit::linkage
