#include "contact/neighbours.hpp"

#include "linkage/internal/dofs.hpp"

namespace daekit {
namespace {

/// Robots mark a fixed joint by limits of 0 and 0.
bool cannot_move(const Linkage& linkage, JointId joint) {
  const Dof& first = linkage[DofId{joint}];
  const bool is_pinned = linkage[joint].mobility.size() == 1 && first.lower == first.upper &&
                         linkage.coupling({joint}) == nullptr;
  return is_pinned || is_fixed(linkage, joint);
}

/// Each link comes after its carrier.
void find_bodies(const Linkage& linkage, std::span<const LinkId> links,
                 const std::function<bool(JointId)>& is_rigid, std::vector<LinkId>& bodies) {
  bodies.resize(linkage.links().size());
  for (const LinkId link : links) {
    const JointId joint = linkage.parent_joint(link);
    const LinkId carrier = linkage.carrier(link);
    bodies[link.index] = carrier && (!joint || is_rigid(joint)) ? bodies[carrier.index] : link;
  }
}

}  // namespace

std::vector<LinkId> rigid_bodies(const Linkage& linkage, const std::function<bool(JointId)>& is_rigid) {
  std::vector<LinkId> bodies;
  find_bodies(linkage, linkage.depth_first(), is_rigid, bodies);
  return bodies;
}

Neighbours::Neighbours(const Linkage& linkage, const std::vector<bool>& is_solid) {
  add(linkage, linkage.depth_first(), is_solid);
}

bool Neighbours::extend(const Linkage& linkage, const std::vector<bool>& is_solid) {
  std::vector<LinkId> links;
  for (LinkId link{static_cast<std::uint32_t>(bodies_.size())}; link.index < is_solid.size(); ++link.index)
    links.push_back(link);
  return add(linkage, links, is_solid);
}

bool Neighbours::drop(LinkId top, std::span<const LinkId> solids) {
  const Body& body = states_[body_of(top).index];
  const bool was_solid = body.solids > 0;
  for (const LinkId link : solids) --states_[body_of(link).index].solids;
  return body_of(top) == top || !body.holds_others || was_solid == (body.solids > 0);
}

LinkId Neighbours::holder_of(LinkId link) const {
  if (!link) return link;
  const Body& body = states_[body_of(link).index];
  return body.solids > 0 ? body_of(link) : body.above;
}

void Neighbours::join(const Linkage& linkage, JointId joint) {
  if (joint && !is_afloat(linkage[joint].mobility))
    joined_.emplace(std::minmax({holder_of(linkage.parent(joint)), holder_of(linkage.child(joint))}), joint);
}

bool Neighbours::add(const Linkage& linkage, std::span<const LinkId> links,
                     const std::vector<bool>& is_solid) {
  const std::size_t older = bodies_.size();
  const auto is_rigid = [&](JointId joint) { return cannot_move(linkage, joint); };
  find_bodies(linkage, links, is_rigid, bodies_);
  things_.resize(bodies_.size());
  states_.resize(bodies_.size());
  for (const LinkId link : links) {
    const LinkId body = body_of(link);
    if (!is_solid[link.index] || states_[body.index].solids++ > 0 || body.index >= older) continue;
    if (states_[body.index].holds_others) return false;
    join(linkage, linkage.parent_joint(body));
  }
  const auto hold = [this](LinkId link) {
    if (link) states_[body_of(link).index].holds_others = true;
  };
  for (const LinkId link : links) {
    const LinkId body = body_of(link);
    const LinkId carrier = linkage.carrier(link);
    const JointId joint = linkage.parent_joint(link);
    if (body != link && things_[carrier.index]) {
      things_[link.index] = things_[carrier.index];
    } else if (is_solid[link.index] || (joint && !is_weld(linkage, joint))) {
      things_[link.index] = link;
    }
    if (body != link) continue;
    states_[body.index].above = holder_of(carrier);
    hold(carrier);
    join(linkage, joint);
  }
  for (const JointId closure :
       linkage.closures().subspan(std::exchange(closures_, linkage.closures().size()))) {
    hold(linkage.parent(closure));
    hold(linkage.child(closure));
    join(linkage, closure);
  }
  return true;
}

bool Neighbours::operator()(LinkId first, LinkId second) const {
  if (bodies_[first.index] == bodies_[second.index]) return things_[first.index] == things_[second.index];
  return joined_.contains(std::minmax({bodies_[first.index], bodies_[second.index]}));
}

}  // namespace daekit
