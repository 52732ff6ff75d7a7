#include "live/mechanisms.hpp"

#include <set>

#include "linkage/internal/dofs.hpp"
#include "linkage/internal/loop_groups.hpp"
#include "live/graft.hpp"
#include "scene/nodes.hpp"

namespace daekit::live {
namespace {

/// Joins the links from `top` on that move one another. A link stands for its place on its carrier.
class Ties {
 public:
  Ties(const Linkage& world, LinkId top)
      : world_(world), first_(top ? top.index : 0), sets_(world.links().size() - first_) {}

  void add_loops(const linkage::LoopGroup& group) {
    for (const LinkId link : group.links) tie(link, group.links.front());
    for (const linkage::LoopEnds& loop : group.loops) closures[loop.closure] = group.links.front();
  }

  /// Call it after `add_loops`.
  void add_couplings(JointId joint) {
    for (DofId dof{joint}; joint && dof.index < world_[joint].mobility.size(); ++dof.index) {
      const Expression* formula = world_.coupling(dof);
      if (formula == nullptr) continue;
      tie(link_for(joint), link_for(joint));
      for (const DofId input : formula->inputs()) tie(link_for(joint), link_for(input.joint));
    }
  }

  [[nodiscard]] std::uint32_t set_of(LinkId link) { return sets_.find(link.index - first_); }

  std::set<LinkId> links;
  std::map<JointId, LinkId> closures;  ///< With a link of their loops.

 private:
  [[nodiscard]] LinkId link_for(JointId joint) const {
    return world_.is_closure(joint) ? closures.at(joint) : world_.child(joint);
  }

  void tie(LinkId one, LinkId other) {
    links.insert({one, other});
    sets_.join(one.index - first_, other.index - first_);
  }

  const Linkage& world_;
  std::uint32_t first_;
  linkage::DisjointSets sets_;
};

}  // namespace

void Mechanisms::add(const Linkage& world, LinkId top, std::size_t first_closure) {
  Ties ties(world, top);
  for (const linkage::LoopGroup& group : linkage::group_closures(world, top, first_closure))
    ties.add_loops(group);
  for (const LinkId link : world.depth_first(top)) ties.add_couplings(world.parent_joint(link));
  for (const JointId closure : world.closures().subspan(first_closure)) ties.add_couplings(closure);

  std::map<std::uint32_t, std::shared_ptr<Mechanism>> found;
  for (const LinkId link : ties.links) {
    std::shared_ptr<Mechanism>& mechanism = found[ties.set_of(link)];
    if (!mechanism) mechanism = std::make_shared<Mechanism>();
    by_link_[mechanism->links.emplace_back(world.path(link))] = mechanism;
  }
  for (const auto& [closure, link] : ties.closures) {
    const std::shared_ptr<Mechanism>& mechanism = found.at(ties.set_of(link));
    by_closure_[mechanism->closures.emplace_back(world.path(closure))] = mechanism;
  }
}

std::optional<std::vector<JointId>> Mechanisms::remove(const Linkage& world, std::span<const LinkId> links) {
  std::vector<JointId> closures;
  std::map<std::shared_ptr<Mechanism>, std::size_t> losses;
  for (const LinkId link : links) {
    if (const auto entry = by_link_.extract(world.path(link))) ++losses[entry.mapped()];
  }
  for (const auto& [mechanism, count] : losses) {
    if (count < mechanism->links.size()) return std::nullopt;
    for (const std::string& path : mechanism->closures) {
      by_closure_.erase(path);
      closures.push_back(world.find_joint(path));
    }
  }
  return closures;
}

Mechanisms::Mechanism* Mechanisms::prepared(const Linkage& world, const Index& index,
                                            const std::string& path) {
  const auto found = index.find(path);
  if (found == index.end()) return nullptr;
  Mechanism& mechanism = *found->second;
  if (mechanism.sliders) return &mechanism;
  std::vector<LinkId> links;
  std::vector<JointId> closures;
  links.reserve(mechanism.links.size());
  closures.reserve(mechanism.closures.size());
  for (const std::string& link : mechanism.links) links.push_back(world.find_link(link));
  for (const std::string& closure : mechanism.closures) closures.push_back(world.find_joint(closure));
  mechanism.sliders.emplace(excerpt(world, links, closures));
  return &mechanism;
}

void Mechanisms::copy_values(const Mechanism& mechanism, Linkage& world, std::vector<LinkId>& moved) {
  const Linkage& own = mechanism.sliders.value().linkage();
  const auto copy = [&](JointId from, JointId to) {
    for (std::uint32_t k = 0; from && k < own[from].mobility.size(); ++k) {
      const double value = own[DofId{from, k}].value;
      if (std::as_const(world)[DofId{to, k}].value != value) world[DofId{to, k}].value = value;
    }
  };
  for (const std::string& path : mechanism.links)
    copy(own.parent_joint(own.find_link(path)),
         world.parent_joint(moved.emplace_back(world.find_link(path))));
  for (const std::string& path : mechanism.closures) copy(own.find_joint(path), world.find_joint(path));
}

MoveOutcome Mechanisms::move(Linkage& world, Setting wanted, std::vector<LinkId>& moved) {
  const JointId joint = wanted.dof.joint;
  Mechanism* mechanism = world.is_closure(joint) ? prepared(world, by_closure_, world.path(joint))
                                                 : prepared(world, by_link_, world.path(world.child(joint)));
  if (mechanism == nullptr) {
    world[wanted.dof].value = wanted.value;
    moved.push_back(world.child(joint));
    return MoveOutcome::arrived;
  }
  Sliders& sliders = mechanism->sliders.value();
  const MoveOutcome outcome =
      sliders.move({sliders.linkage().find_joint(world.path(joint)), wanted.dof.index}, wanted.value);
  copy_values(*mechanism, world, moved);
  return outcome;
}

bool Mechanisms::place(Linkage& world, LinkId link, const Pose& carrier_from_link,
                       std::vector<LinkId>& moved) {
  if (Mechanism* mechanism = prepared(world, by_link_, world.path(link))) {
    Linkage& own = mechanism->sliders.value().frames();
    const LinkId twin = own.find_link(world.path(link));
    const Pose before = own.carrier_from_link(twin);
    move_link(own, twin, carrier_from_link);
    const Solution solution = solve(without_goals(own), {.restarts = 0});
    if (!solution.converged) {
      move_link(own, twin, before);
      return false;
    }
    set_all_values(own, solution.values);
    copy_values(*mechanism, world, moved);
  }
  move_link(world, link, carrier_from_link);
  moved.push_back(link);
  return true;
}

}  // namespace daekit::live
