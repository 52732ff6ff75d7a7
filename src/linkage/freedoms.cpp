#include <daekit/linkage/solve.hpp>

#include "linkage/solver/mechanism.hpp"

namespace daekit {
namespace {

/// How many of the freedoms of its independent DoF the mechanism's loops and couplings take away.
std::size_t count_constraints(const Linkage& linkage, linkage::Mechanism mechanism) {
  linkage::Configuration at;
  std::size_t independent = 0;
  for (const linkage::Variable& variable : mechanism.variables()) {
    at.values.push_back(linkage[variable.dof].value);
    independent += static_cast<std::size_t>(variable.unknown != linkage::no_index && !variable.is_dependent);
  }
  at.bounds.resize(at.values.size());
  at.held.resize(at.values.size());
  mechanism.evaluate(at);
  mechanism.linearise(at, false);
  return independent - std::min(independent, mechanism.system().eliminate().free_unknowns().size());
}

}  // namespace

std::size_t count_freedoms(const Linkage& linkage) {
  std::size_t freedoms = 0;
  for (const JointId id : linkage.joints()) {
    if (linkage.is_closure(id)) continue;
    const Joint& joint = linkage[id];
    for (std::uint32_t k = 0; k < joint.mobility.size(); ++k) {
      if (!is_set(linkage::demands_of(linkage, {id, k}).lock) && !linkage.coupling({id, k})) ++freedoms;
    }
  }
  if (freedoms == 0) return 0;
  const linkage::Partition partition = linkage::partition(linkage, {}, linkage::Staging::all_at_once);
  const auto is_locked = [&](DofId dof) { return std::isfinite(linkage[dof].lock); };
  for (const linkage::Piece& piece : partition.pieces) {
    if (piece.groups.empty() && std::none_of(piece.followers.begin(), piece.followers.end(), is_locked))
      continue;
    freedoms -= count_constraints(linkage, linkage::Mechanism(linkage, piece, partition.stages));
  }
  return freedoms;
}

}  // namespace daekit
