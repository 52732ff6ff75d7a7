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

}  // namespace

std::vector<LinkId> rigid_bodies(const Linkage& linkage, const std::function<bool(JointId)>& is_rigid) {
  std::vector<LinkId> bodies(linkage.links().size());
  for (const LinkId link : linkage.depth_first()) {
    const JointId joint = linkage.parent_joint(link);
    const LinkId carrier = linkage.carrier(link);
    bodies[link.index] = carrier && (!joint || is_rigid(joint)) ? bodies[carrier.index] : link;
  }
  return bodies;
}

Neighbours::Neighbours(const Linkage& linkage, const std::vector<bool>& is_solid)
    : bodies_(rigid_bodies(linkage, [&](JointId joint) { return cannot_move(linkage, joint); })),
      things_(bodies_.size()) {
  std::vector<bool> has_solid(bodies_.size());
  for (const LinkId link : linkage.links()) {
    if (is_solid[link.index]) has_solid[bodies_[link.index].index] = true;
  }
  std::vector<LinkId> holders(bodies_.size());  // By link: its body, or the nearest solid one above.
  const auto holder_of = [&](LinkId link) { return link ? holders[link.index] : link; };
  const auto join = [&](JointId joint) {
    if (joint && !is_afloat(linkage[joint].mobility))
      joined_.emplace(std::minmax({holder_of(linkage.parent(joint)), holder_of(linkage.child(joint))}),
                      joint);
  };
  for (const LinkId link : linkage.depth_first()) {
    const LinkId body = bodies_[link.index];
    const LinkId carrier = linkage.carrier(link);
    const JointId joint = linkage.parent_joint(link);
    holders[link.index] = has_solid[body.index] ? body : holder_of(carrier);
    if (body != link && things_[carrier.index]) {
      things_[link.index] = things_[carrier.index];
    } else if (is_solid[link.index] || (joint && !is_weld(linkage, joint))) {
      things_[link.index] = link;
    }
    if (body == link) join(joint);
  }
  for (const JointId closure : linkage.closures()) join(closure);
}

bool Neighbours::operator()(LinkId first, LinkId second) const {
  if (bodies_[first.index] == bodies_[second.index]) return things_[first.index] == things_[second.index];
  return joined_.contains(std::minmax({bodies_[first.index], bodies_[second.index]}));
}

}  // namespace daekit
