#include "linkage/solver/descent.hpp"

namespace daekit::linkage {
namespace {

constexpr double exact_enough = 1e-12;
constexpr double longest_turn = 0.3;
/// A variable that would meet its bound within this part of a step is pinned there instead.
constexpr double shortest_share = 0.2;
/// Weights relative to the equations of the loops.
constexpr double goal_weight = 1e-9;
constexpr double pin_weight = 1e24;
/// A dependent variable resists a step far less than those that it follows.
constexpr double dependent_damping = 1e-4;

}  // namespace

Descent::Descent(Mechanism from) : mechanism(std::move(from)) {
  const std::size_t variables = mechanism.variables().size();
  configuration = {std::vector<double>(variables), std::vector<Bounds>(variables),
                   std::vector<std::uint8_t>(variables)};
  pins_.resize(variables);
  free_pulls_.resize(mechanism.unknowns());
  step_.resize(mechanism.unknowns());
}

double Descent::cost(const Level& level) const {
  double sum = 0;
  for (const Goal& goal : level) {
    const double error =
        (configuration.values[goal.variable] - goal.value) / mechanism.variables()[goal.variable].unit;
    sum += goal.weight * error * error;
  }
  return sum;
}

double Descent::largest_turn_from(std::span<const double> values) const {
  double largest = 0;
  for (std::size_t k = 0; k < values.size(); ++k) {
    if (mechanism.variables()[k].turns_links)
      largest = std::max(largest, std::abs(configuration.values[k] - values[k]));
  }
  return largest;
}

void Descent::set_pulls(double damping, const Level& level) {
  for (const Variable& variable : mechanism.variables()) {
    if (variable.unknown == no_index) continue;
    free_pulls_[variable.unknown] = {variable.is_dependent ? damping * dependent_damping : damping, 0};
  }
  for (const Goal& goal : level) {
    if (configuration.held[goal.variable] != 0) continue;
    const Variable& variable = mechanism.variables()[goal.variable];
    SparseSystem::Pull& pull = free_pulls_[variable.unknown];
    const double weight = goal.weight * goal_weight;
    pull.weight += weight;
    pull.value = (goal.value - configuration.values[goal.variable]) / variable.unit * (weight / pull.weight);
  }
}

double Descent::room(std::size_t variable, double direction) const {
  const Bounds& bounds = configuration.bounds[variable];
  const double bound = direction < 0 ? bounds.lower : bounds.upper;
  return (bound - configuration.values[variable]) / mechanism.variables()[variable].unit;
}

void Descent::solve_within_bounds() {
  // An active-set method. A pinned variable gives way by a hair, whose sign is that of the force on the pin.
  constexpr int rounds = 10;
  const std::vector<Variable>& variables = mechanism.variables();
  for (std::size_t k = 0; k < variables.size(); ++k) {
    if (pins_[k] != 0 && (configuration.held[k] != 0 || room(k, pins_[k]) != 0)) pins_[k] = 0;
  }
  bool changed = true;
  for (int round = 0; changed && round < rounds; ++round) {
    pulls_ = free_pulls_;
    for (std::size_t k = 0; k < variables.size(); ++k) {
      if (pins_[k] != 0) pulls_[variables[k].unknown] = {pin_weight, room(k, pins_[k])};
    }
    mechanism.system().solve(pulls_, step_);
    double noise = 0;
    for (const double step : step_) noise = std::max(noise, std::abs(step) * 1e-13 / pin_weight);
    changed = false;
    for (std::size_t k = 0; k < variables.size(); ++k) {
      if (configuration.held[k] != 0) continue;
      const double step = step_[variables[k].unknown];
      const std::int8_t side = step < 0 ? -1 : 1;
      const bool pin = pins_[k] == 0 && std::abs(room(k, side)) < shortest_share * std::abs(step);
      const bool release = pins_[k] * step < -noise && room(k, pins_[k]) == 0 && round < rounds / 2;
      if (pin || release) pins_[k] = pin ? side : std::int8_t{0};
      changed = changed || pin || release;
    }
  }
}

double Descent::take_step(double damping, const Level& level) {
  ++iterations;
  set_pulls(damping, level);
  solve_within_bounds();

  // The step ends where a link has turned far enough, or at the first bound.
  const std::vector<Variable>& variables = mechanism.variables();
  std::vector<double>& values = configuration.values;
  const auto moves = [&](std::size_t k) { return configuration.held[k] == 0; };
  double share = 1;
  for (std::size_t k = 0; k < variables.size(); ++k) {
    if (!moves(k) || pins_[k] != 0) continue;
    const double step = step_[variables[k].unknown];
    if (step == 0) continue;
    share = std::min(share, std::max(room(k, step) / step, shortest_share));
    if (variables[k].turns_links) share = std::min(share, longest_turn / std::abs(step));
  }
  double largest = 0;
  for (std::size_t k = 0; k < variables.size(); ++k) {
    if (!moves(k)) continue;
    const Bounds& bounds = configuration.bounds[k];
    double moved = bounds.clamp(values[k] + share * step_[variables[k].unknown] * variables[k].unit);
    if (pins_[k] != 0 && (share == 1 || room(k, pins_[k]) == 0))
      moved = pins_[k] < 0 ? bounds.lower : bounds.upper;
    largest = std::max(largest, std::abs(moved - values[k]) / variables[k].unit);
    values[k] = moved;
  }
  // A rotation vector is singular at a full turn, so a long one changes to its short equivalent.
  for (const std::uint32_t k : mechanism.free_balls()) {
    Eigen::Map<Eigen::Vector3d> e(&values[k]);
    if (e.squaredNorm() > 4 * 4 && moves(k) && moves(k + 1) && moves(k + 2)) {
      e = nearest_equivalent(e, Eigen::Vector3d::Zero());
    }
  }
  return largest;
}

bool Descent::close(int most_iterations) {
  // Damping in proportion to the misfit keeps convergence quadratic, and steps bounded at a singularity.
  double caution = 1e-2;
  bool linearised = false;
  misfit_ = mechanism.evaluate(configuration);
  for (int k = 0; k < most_iterations && misfit_.worst > exact_enough && misfit_.worst < unbounded; ++k) {
    // What rounding in the linkage's dimensions leaves is not worth a long move.
    const bool polishing = misfit_.is_tolerable();
    if (polishing) caution = 1e-3;
    if (!linearised) mechanism.linearise(configuration, true);
    before_closing_ = configuration.values;
    const double size = take_step(caution * std::min(misfit_.norm, 1.0), {});
    const Misfit trial = mechanism.evaluate(configuration);
    linearised = trial.norm >= misfit_.norm * (polishing ? 0.7 : 1) || (polishing && !trial.is_tolerable());
    if (linearised) {
      configuration.values = before_closing_;
      caution *= 10;
      if (polishing || size < exact_enough) break;
    } else {
      const bool stalled = trial.norm > misfit_.norm * (1 - 1e-7);
      misfit_ = trial;
      caution = std::max(caution / 5, 1e-9);
      if (stalled) break;
    }
  }
  if (linearised) misfit_ = mechanism.evaluate(configuration);
  return misfit_.is_tolerable();
}

double Descent::expected_gain(const Level& level) const {
  // The identity for a damped Gauss-Newton step. Unlike the cost after the step, it leaves out what the step
  // gains by stretching the loops.
  double gain = 0;
  for (std::size_t k = 0; k < step_.size(); ++k) gain += 2 * free_pulls_[k].weight * step_[k] * step_[k];
  gain /= goal_weight;
  for (const Goal& goal : level) {
    if (configuration.held[goal.variable] != 0) continue;
    const double step = step_[mechanism.variables()[goal.variable].unknown];
    gain -= goal.weight * step * step;
  }
  return gain;
}

bool Descent::hold_undone(const Level& level, double size) {
  bool found = false;
  for (const Goal& goal : level) {
    const std::size_t k = goal.variable;
    const double tried = std::abs(stepped_[k] - before_pursuing_[k]);
    const double kept = std::abs(configuration.values[k] - before_pursuing_[k]);
    if (tried > 0.1 * size * mechanism.variables()[k].unit && kept < 0.01 * tried) {
      configuration.held[k] = 1;
      found = true;
    }
  }
  return found;
}

void Descent::pursue(const Level& level, int most_iterations, bool after_miss) {
  double now = cost(level);
  double damping = 0.1 * std::min(std::sqrt(now), 1.0);
  double last_size = unbounded;
  for (int k = 0; k < most_iterations && now > exact_enough * exact_enough; ++k) {
    mechanism.linearise(configuration, false);
    before_pursuing_ = configuration.values;
    const double size = take_step(std::max(damping, 1e-11) * goal_weight, level);
    const double promised = std::min(now - cost(level), expected_gain(level));
    if (after_miss) stepped_ = configuration.values;
    const bool shut = close(25);
    const double gained = now - cost(level);
    if (shut && after_miss && hold_undone(level, size)) {
      configuration.values = before_pursuing_;
      misfit_ = mechanism.evaluate(configuration);
      continue;
    }

    // Near the optimum, gains drown in rounding; steps then count as long as they shrink.
    const double noise = 1e-13 * std::max(now, std::sqrt(now));
    const bool drowned = std::abs(promised) < noise;
    if (shut && (drowned ? size < last_size && gained > -10 * noise : gained > 0.01 * std::abs(promised))) {
      now = cost(level);
      last_size = size;
      if (!drowned && gained > 0.75 * promised) damping /= 5;
      if (!drowned && gained < 0.4 * promised) damping *= 3;
    } else {
      configuration.values = before_pursuing_;
      misfit_ = mechanism.evaluate(configuration);
      damping = std::max(damping, 1e-11) * 8;
      if (drowned) break;
    }
    if (size < exact_enough) break;
  }
}

void Descent::pursue(std::span<const Level> levels, int most_iterations) {
  if (levels.empty()) return;
  // A level's cost is strictly convex in its variables, so it stays at its best just if they stay as they
  // are.
  const std::vector<std::uint8_t> held = configuration.held;
  bool after_miss = false;
  for (const Level& level : levels) {
    pursue(level, most_iterations, after_miss);
    after_miss = after_miss || cost(level) > exact_enough;
    for (const Goal& goal : level) configuration.held[goal.variable] = 1;
  }
  configuration.held = held;
  if (levels.size() > 1) misfit_ = mechanism.evaluate(configuration);
}

}  // namespace daekit::linkage
