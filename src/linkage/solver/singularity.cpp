#include "linkage/solver/singularity.hpp"

#include "linkage/solver/driver.hpp"

namespace daekit::linkage {
namespace {

/// A smaller turn, in radians, leaves the pose the same.
constexpr double least_turn = 1e-11;

/// Whether no other DoF of the variable's joint can move. A joint's variables lie together.
bool is_only_axis(const Descent& descent, std::size_t k) {
  const std::vector<Variable>& variables = descent.mechanism.variables();
  for (std::size_t other = k - std::min<std::size_t>(k, 5); other < std::min(k + 6, variables.size());
       ++other) {
    if (other != k && variables[other].dof.joint == variables[k].dof.joint &&
        variables[other].unknown != no_index)
      return false;
  }
  return true;
}

}  // namespace

std::vector<std::uint32_t> actuators_to_watch(const Descent& descent, std::span<const double> destination) {
  std::vector<std::uint32_t> actuators;
  const std::vector<Variable>& variables = descent.mechanism.variables();
  const Configuration& at = descent.configuration;
  for (std::size_t k = 0; k < variables.size(); ++k) {
    const Variable& variable = variables[k];
    const bool is_free = variable.unknown != no_index;
    if (!is_free && destination[k] == at.values[k]) continue;
    const bool has_one_axis = variable.dof.joint && is_only_axis(descent, k);
    const bool is_crank = has_one_axis && variable.is_angle && variable.demands.bounds.is_open();
    if (is_crank && at.held[k] != 0) return {};
    if (has_one_axis && is_free && !is_crank && !variable.is_dependent) actuators.push_back(variable.unknown);
  }
  // One alone has dead centres, and no assemblies to tell apart.
  if (actuators.size() < 2) actuators.clear();
  return actuators;
}

SingularityWatch::SingularityWatch(Descent& descent, std::vector<std::uint32_t> actuators, Kept& kept)
    : descent_(descent), kept_(kept) {
  if (actuators.empty()) {
    kept = {};
  } else if (actuators != kept.actuators || descent.largest_turn_from(kept.values) >= least_turn) {
    kept = {std::move(actuators), descent.configuration.values, {}};
  } else {
    kept.values = descent.configuration.values;
  }
}

Eigen::MatrixXd SingularityWatch::response_at(const std::vector<double>& values) {
  // One probe may by chance leave the lost direction alone.
  constexpr int probes = 2;
  constexpr double damping = 1e-12;
  constexpr double firm = 1e12;
  Mechanism& mechanism = descent_.mechanism;
  Configuration at{values, descent_.configuration.bounds, descent_.configuration.held};
  mechanism.evaluate(at);
  std::fill(at.held.begin(), at.held.end(), 0);
  mechanism.linearise(at, false);
  std::vector<SparseSystem::Pull> pulls(mechanism.unknowns(), {damping, 0});
  Eigen::MatrixXd response(static_cast<Eigen::Index>(pulls.size()), probes);
  std::mt19937 engine;
  for (int probe = 0; probe < probes; ++probe) {
    for (const std::uint32_t unknown : kept_.actuators) pulls[unknown] = {firm, 2 * draw(engine) - 1};
    mechanism.system().solve(pulls, {response.col(probe).data(), pulls.size()});
  }
  return response;
}

double SingularityWatch::look() {
  constexpr double longest_turn = 0.5;
  seen_.resize(0, 0);
  const double turn = kept_.actuators.empty() ? 0 : descent_.largest_turn_from(kept_.values);
  if (turn < least_turn) seen_ = kept_.response;
  if (turn < least_turn || turn > longest_turn) return cosine_ = 1;
  if (kept_.response.size() == 0) kept_.response = response_at(kept_.values);
  seen_ = response_at(descent_.configuration.values);
  cosine_ = 1;
  for (Eigen::Index probe = 0; probe < seen_.cols(); ++probe) {
    const double cosine = kept_.response.col(probe).normalized().dot(seen_.col(probe).normalized());
    // Exactly at the pose, the damping takes the unbounded part away.
    const bool has_vanished = cosine < 0.5 && 10 * seen_.col(probe).norm() < kept_.response.col(probe).norm();
    cosine_ = std::min(cosine_, has_vanished ? -1 : cosine);
  }
  return cosine_;
}

bool SingularityWatch::admit() {
  if (kept_.actuators.empty()) return true;
  if (cosine_ < -0.5) {
    descent_.configuration.values = kept_.values;
    descent_.close(0);
    return false;
  }
  kept_.values = descent_.configuration.values;
  kept_.response = seen_;
  return true;
}

}  // namespace daekit::linkage
