#include <daekit/linkage/statics.hpp>
#include <set>

#include "linkage/internal/dofs.hpp"
#include "linkage/solver/demands.hpp"
#include "linkage/statics/descent_to_rest.hpp"
#include "linkage/statics/equations.hpp"
#include "linkage/statics/tangents.hpp"

namespace daekit {
namespace {

using linkage::Group;

bool is_locked(const Linkage& linkage, DofId dof) { return is_set(linkage::demands_of(linkage, dof).lock); }

/// A group's motions are a dense matrix, with a row for each DoF and a column for each freedom.
bool are_within_limit(const linkage::EquilibriumProblem& problem, const std::vector<Group>& groups) {
  return std::all_of(groups.begin(), groups.end(), [&](const Group& group) {
    const std::size_t dofs = group.variables.size();
    if (std::max(dofs, group.closures.size()) > 10 * most_tied_dofs) return false;
    if (dofs <= most_tied_dofs) return true;
    linkage::Equations equations(problem, group);
    equations.linearise();
    return dofs * static_cast<std::size_t>(equations.freedoms()) <= most_tied_dofs * most_tied_dofs;
  });
}

/// All links and DoF, without equations.
Group whole_of(const Linkage& linkage) {
  Group whole{.links = linkage.depth_first()};
  for_each_dof(linkage, [&](DofId dof) { whole.variables.push_back(dof); });
  return whole;
}

/// The lower, the likelier that the DoF has a motor.
int rank_as_drive(const Linkage& linkage, DofId id) {
  const Dof& dof = linkage[id];
  if (linkage.coupling(id) != nullptr) return 5;
  if (is_set(dof.target) || dof.effort_limit > 0) return 0;
  if (linkage.is_closure(id.joint)) return 4;
  if (linkage[id.joint].mobility.size() > 1) return 3;
  return is_set(dof.lower) && is_set(dof.upper) ? 1 : 2;
}

/// The places of the held variables, and of others until together they decide every motion.
std::vector<Eigen::Index> choose_drives(const Linkage& linkage, const Group& group, Eigen::MatrixXd undecided,
                                        const std::set<DofId>& held) {
  constexpr double negligible = 1e-3;
  std::vector<Eigen::Index> chosen;
  const auto choose = [&](Eigen::Index place) {
    chosen.push_back(place);
    if (undecided.row(place).norm() <= negligible) return;
    const Eigen::RowVectorXd motion = undecided.row(place).normalized();
    undecided -= (undecided * motion.transpose()).eval() * motion;
  };
  std::array<std::vector<Eigen::Index>, 6> by_rank;
  for (const DofId dof : group.variables) {
    if (held.contains(dof)) {
      choose(group.column_of(dof));
    } else {
      by_rank.at(static_cast<std::size_t>(rank_as_drive(linkage, dof))).push_back(group.column_of(dof));
    }
  }
  for (const std::vector<Eigen::Index>& places : by_rank) {
    while (!places.empty()) {
      const Eigen::VectorXd leverage = undecided(places, Eigen::all).rowwise().norm();
      if (leverage.maxCoeff() <= negligible) break;
      const double enough = 0.3 * leverage.maxCoeff();
      const auto first =
          std::find_if(leverage.begin(), leverage.end(), [&](double own) { return own >= enough; });
      choose(places[static_cast<std::size_t>(first - leverage.begin())]);
    }
  }
  return chosen;
}

void add_drives(const linkage::EquilibriumProblem& problem, const Group& group, const std::set<DofId>& held,
                std::vector<Drive>& drives) {
  linkage::Equations equations(problem, group);
  equations.linearise();
  const double size = equations.length();
  const Eigen::MatrixXd& motions = equations.motions();
  const std::vector<Eigen::Index> chosen = choose_drives(problem.linkage, group, motions, held);
  const Eigen::MatrixXd rates = linkage::rates_for(motions, chosen);
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    Drive& drive = drives.emplace_back(Drive{group.variables[static_cast<std::size_t>(chosen[k])], {}});
    for (const DofId dof : group.variables) {
      const double rate = rates(group.column_of(dof), static_cast<Eigen::Index>(k));
      if (std::abs(rate) > 1e-12)
        drive.rates.push_back({dof, rate * problem.unit_of(dof, size) / problem.unit_of(drive.dof, size)});
    }
  }
}

/// The groups that equations tie together, and the drives among all DoF.
struct Driven {
  std::vector<Group> groups;
  std::vector<Drive> drives;
};

std::optional<Driven> analyse_drives(const linkage::EquilibriumProblem& problem,
                                     std::span<const DofId> given) {
  const Linkage& linkage = problem.linkage;
  std::set<DofId> held;
  for (const DofId dof : given) {
    static_cast<void>(linkage[dof]);
    if (linkage.coupling(dof) == nullptr) held.insert(dof);
  }
  const auto can_move = [&](DofId dof) { return held.contains(dof) || !is_locked(linkage, dof); };
  Driven driven{linkage::group_dofs(linkage, can_move, linkage::Ties::equations), {}};
  if (!are_within_limit(problem, driven.groups)) return std::nullopt;
  std::vector<bool> is_tied(linkage.joints().size());
  for (const Group& group : driven.groups) {
    for (const JointId joint : group.joints) is_tied[joint.index] = true;
    add_drives(problem, group, held, driven.drives);
  }
  for_each_dof(linkage, [&](DofId dof) {
    if (!is_tied[dof.joint.index] && can_move(dof)) driven.drives.push_back({dof, {{dof, 1}}});
  });
  std::sort(driven.drives.begin(), driven.drives.end(),
            [](const Drive& a, const Drive& b) { return a.dof < b.dof; });
  return driven;
}

}  // namespace

Eigen::Vector3d gravity_of(const Linkage& linkage) {
  return linkage.gravity.value_or(-9.81 * Eigen::Vector3d::Unit(static_cast<int>(linkage.up_axis)));
}

double potential_energy(const Linkage& linkage) {
  return linkage::EquilibriumProblem(linkage).energy(whole_of(linkage), Eigen::Vector3d::Zero());
}

std::optional<std::vector<Drive>> find_drives(const Linkage& linkage, std::span<const DofId> held) {
  std::optional<Driven> driven = analyse_drives(linkage::EquilibriumProblem(linkage), held);
  return driven ? std::optional(std::move(driven->drives)) : std::nullopt;
}

std::optional<std::vector<double>> find_efforts(const Linkage& linkage, std::span<const DofId> held) {
  linkage::EquilibriumProblem problem(linkage);
  const std::optional<Driven> driven = analyse_drives(problem, held);
  if (!driven) return std::nullopt;
  const std::vector<double>& gradient = problem.gradient(whole_of(linkage), {}, 1);
  std::vector<double> efforts = gradient;
  for (const Group& group : driven->groups) {
    for (const JointId joint : group.joints) {
      for (DofId dof{joint}; dof.index < linkage[joint].mobility.size(); ++dof.index)
        efforts[problem.position(dof)] =
            group.column_of(dof) < 0 || linkage.coupling(dof) != nullptr ? unset : 0;
    }
  }
  for (const Drive& drive : driven->drives) {
    double& effort = efforts[problem.position(drive.dof)] = 0;
    for (const Setting& rate : drive.rates) effort += rate.value * gradient[problem.position(rate.dof)];
  }
  for_each_dof(linkage, [&](DofId dof) { efforts[problem.position(dof)] /= si_factor(linkage, dof); });
  return efforts;
}

Rest find_rest(const Linkage& linkage, std::span<const Setting> set) {
  std::set<DofId> held;
  for (const Setting& setting : set) {
    if (linkage.coupling(setting.dof) == nullptr) held.insert(setting.dof);
  }
  const auto can_move = [&](DofId dof) { return !held.contains(dof) && !is_locked(linkage, dof); };
  const std::vector<Group> groups = linkage::group_dofs(linkage, can_move, linkage::Ties::all);
  linkage::EquilibriumProblem problem(linkage);
  if (!are_within_limit(problem, groups)) return {RestOutcome::too_many_dofs, {.values = problem.values}};

  const Linkage unguided = without_goals(linkage);
  const SolveRequest request{.set = {set.begin(), set.end()}};
  Solver solver(unguided);
  Rest rest{.solution = solver.solve(request)};
  if (!rest.solution.converged) return {RestOutcome::not_assembled, std::move(rest.solution)};
  problem.values = rest.solution.values;
  problem.pose(linkage.depth_first());
  for (const Group& group : groups) {
    linkage::descend_to_rest(problem, group, rest);
    if (rest.outcome == RestOutcome::found) continue;
    rest.solution.converged = false;
    return rest;
  }
  const int iterations = rest.solution.iterations;
  solver.start_from(problem.values);
  rest.solution = solver.solve(request);
  rest.solution.iterations += iterations;
  if (!rest.solution.converged) rest.outcome = RestOutcome::not_assembled;
  return rest;
}

}  // namespace daekit
