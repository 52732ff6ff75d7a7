#include "formats/robots/joint_loads.hpp"

#include "linkage/internal/axis_chain.hpp"
#include "linkage/internal/dofs.hpp"
#include "linkage/internal/inertia.hpp"

namespace daekit {
namespace {

/// In the link.
Eigen::Vector3d pivot_of(const Linkage& linkage, LinkId link) {
  const JointId joint = linkage.parent_joint(link);
  return joint ? linkage[joint].child_to_mobility.inverse().translation().eval() : Eigen::Vector3d::Zero();
}

/// How far the DoF can be from a value, by its limits and its own.
double travel_from(const Dof& dof, double value) {
  return std::fmax(std::abs(dof.value - value),
                   std::fmax(std::abs(dof.lower - value), std::abs(dof.upper - value)));
}

}  // namespace

JointLoads::JointLoads(const Linkage& linkage) : linkage_(linkage), subtrees_(linkage.links().size()) {
  const double meter = linkage.meter;
  const auto add = [&](Subtree& subtree, const Subtree& more, double distance) {
    subtree.mass += more.mass;
    subtree.inertia += std::pow(std::sqrt(more.inertia) + std::sqrt(more.mass) * distance * meter, 2);
  };
  const std::vector<LinkId> order = linkage.depth_first();
  for (std::size_t k = order.size(); k-- > 0;) {
    const LinkId link = order[k];
    const Eigen::Vector3d pivot = pivot_of(linkage, link);
    if (const auto& own = linkage[link].mass_properties) {
      const double inertia = own->inertia ? own->inertia->trace() / 2 * meter * meter : 0;
      add(subtrees_[link.index], {mass_of(linkage[link]), inertia}, (own->com - pivot).norm());
    }
    const LinkId carrier = linkage.carrier(link);
    if (!carrier) continue;
    double distance = (linkage.carrier_from_link(link) * pivot - pivot_of(linkage, carrier)).norm();
    for (DofId dof{linkage.parent_joint(link)}; dof.joint && dof.index < linkage[dof.joint].mobility.size();
         ++dof.index)
      distance += is_angle(linkage, dof) ? 0 : travel_from(linkage[dof], linkage[dof].value);
    add(subtrees_[carrier.index], subtrees_[link.index], distance);
  }
  // Scenery is no payload, however heavy.
  constexpr double most_times_moving_mass = 10;
  const std::vector<bool> moves = moving_links(linkage);
  double moving = 0;
  for (const LinkId link : order) {
    payload_mass_ += mass_of(linkage[link]);
    moving += moves[link.index] ? mass_of(linkage[link]) : 0;
  }
  payload_mass_ = std::min(payload_mass_, most_times_moving_mass * moving);
}

double JointLoads::mass_on(JointId joint) const {
  return linkage_.is_closure(joint) ? 0 : subtrees_[linkage_.child(joint).index].mass;
}

JointLoad JointLoads::of(DofId dof) const {
  const Subtree subtree =
      linkage_.is_closure(dof.joint) ? Subtree() : subtrees_[linkage_.child(dof.joint).index];
  const bool turns = is_angle(linkage_, dof);
  const Dof& own = linkage_[dof];
  const bool is_limited = is_set(own.lower) && is_set(own.upper);
  const double stretch =
      travel_from(own, own.rest) * si_factor(linkage_, dof) + (turns && !is_limited ? 1 : 0);
  const double lever = !turns ? 1 : subtree.mass > 0 ? std::sqrt(subtree.inertia / subtree.mass) : 0;
  const double per_kilogram = std::max(9.81, gravity_of(linkage_).norm()) * lever;
  return {subtree.mass * per_kilogram + stiffness_of(linkage_, dof) * stretch + own.friction,
          turns ? subtree.inertia : subtree.mass, payload_mass_ * per_kilogram};
}

JointLoad JointLoads::of(const Drive& drive) const {
  JointLoad total;
  for (const Setting& moved : drive.rates) {
    const double rate = moved.value * si_factor(linkage_, moved.dof) / si_factor(linkage_, drive.dof);
    const JointLoad own = of(moved.dof);
    total.effort += std::abs(rate) * own.effort;
    total.inertia += rate * rate * own.inertia;
    total.payload = std::max(total.payload, std::abs(rate) * own.payload);
  }
  return total;
}

}  // namespace daekit
