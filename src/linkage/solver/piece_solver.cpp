#include "linkage/solver/piece_solver.hpp"

namespace daekit::linkage {
namespace {

constexpr int full_search = 300;
constexpr int trial_search = 60;
/// Nudges stay small once the mechanism is on a branch. Before that, they may grow to half a turn.
constexpr int nudges_on_branch = 2;
constexpr int nudges_to_assemble = 12;

/// Whether `costs` is clearly lower at the first level where the two clearly differ.
bool is_better(const std::vector<double>& costs, const std::vector<double>& others) {
  for (std::size_t k = 0; k < costs.size(); ++k) {
    if (costs[k] < 0.99 * others[k] - 1e-16) return true;
    if (costs[k] > (1 + 1e-6) * others[k] + 1e-16) return false;
  }
  return false;
}

}  // namespace

PieceSolver::PieceSolver(const Linkage& linkage, Mechanism mechanism, std::span<const std::size_t> offsets)
    : descent_(std::move(mechanism)),
      meter_(linkage.meter > 0 && std::isfinite(linkage.meter) ? linkage.meter : 1),
      destination_(variables().size()),
      is_aim_(variables().size()) {
  for (const Mechanism::Loop& loop : descent_.mechanism.loops()) {
    if (is_gauge(loop)) {
      std::fill_n(is_aim_.begin() + loop.joint.first, 6, true);
    } else {
      has_closures_ = true;
    }
  }
  for (const Variable& variable : variables()) {
    positions_.push_back(variable.dof.joint ? offsets[variable.dof.joint.index] + variable.dof.index
                                            : no_index);
  }
}

bool PieceSolver::is_gauge(const Mechanism::Loop& loop) const {
  const auto first = variables().begin() + loop.joint.first;
  return loop.joint.count == 6 && std::none_of(first, first + 6, [](const Variable& variable) {
           return is_set(variable.demands.lock) || !variable.demands.bounds.is_open();
         });
}

bool PieceSolver::load(const PieceTask& task) {
  Configuration& at = descent_.configuration;
  for (std::size_t k = 0; k < positions_.size(); ++k) {
    at.values[k] = positions_[k] == no_index ? 0 : task.start[positions_[k]];
    at.bounds[k] = {};
    at.held[k] = 0;
  }
  descent_.mechanism.aim(task.reach);
  descent_.mechanism.evaluate(at);

  bool moves = false;
  for (std::size_t k = 0; k < positions_.size(); ++k) {
    if (positions_[k] == no_index) continue;
    const Variable& variable = variables()[k];
    const bool is_given = !variable.is_own || task.is_set[positions_[k]] != 0;
    destination_[k] = is_given ? task.values[positions_[k]] : variable.demands.lock;
    at.held[k] = static_cast<std::uint8_t>(is_given || is_set(variable.demands.lock));
    moves = moves || (at.held[k] != 0 && destination_[k] != at.values[k]);
    // A limit that the start breaks is left open until `enforce_limits`.
    const Bounds& limits = variable.demands.bounds;
    if (at.values[k] >= limits.lower) at.bounds[k].lower = limits.lower;
    if (at.values[k] <= limits.upper) at.bounds[k].upper = limits.upper;
  }
  return moves;
}

void PieceSolver::gather_goals(std::span<const Reach> reach) {
  std::map<std::int64_t, Level, std::greater<>> by_priority;
  const auto add = [&](std::int64_t priority, std::uint32_t k, const Objective& objective) {
    // Errors of length count in metres, so that the linkage's unit does not change the outcome.
    const double unit = variables()[k].is_angle ? 1 : variables()[k].unit * meter_;
    if (objective.weight == 0 || descent_.configuration.held[k] != 0) return;
    by_priority[priority].push_back({k, objective.value, objective.weight * unit * unit});
  };
  for (std::uint32_t k = 0; k < variables().size(); ++k) {
    const Demands& demands = variables()[k].demands;
    add(demands.priority, k, demands.target);
    add(std::numeric_limits<std::int64_t>::min(), k, demands.rest);
  }
  for (const Mechanism::Loop& loop : descent_.mechanism.loops()) {
    if (loop.ends.closure) continue;
    const Reach& target = reach[loop.ends.index];
    for (std::uint32_t k = 0; k < (target.orientation ? 6U : 3U); ++k) {
      add(target.priority, loop.joint.first + k, {0, target.weight});
    }
  }
  levels_.clear();
  for (auto& entry : by_priority) {
    Level& level = levels_.emplace_back(std::move(entry.second));
    double heaviest = 0;
    for (const Goal& goal : level) heaviest = std::max(heaviest, goal.weight);
    for (Goal& goal : level) goal.weight /= heaviest;
  }
}

void PieceSolver::jump_to_destination() {
  Configuration& at = descent_.configuration;
  for (std::size_t k = 0; k < at.values.size(); ++k) {
    if (at.held[k] != 0) at.values[k] = destination_[k];
  }
}

void PieceSolver::enforce_limits() {
  Configuration& at = descent_.configuration;
  double excess = 0;
  for (std::size_t k = 0; k < at.values.size(); ++k) {
    const double allowed = variables()[k].demands.bounds.clamp(at.values[k]);
    if (at.held[k] == 0) excess = std::max(excess, std::abs(allowed - at.values[k]) / variables()[k].unit);
  }
  // The broken limits close in by small steps, and push the mechanism ahead of them.
  for (auto left = static_cast<int>(std::min(excess / 0.1, 100.0)); left >= 0; --left) {
    for (std::size_t k = 0; k < at.values.size(); ++k) {
      if (at.held[k] != 0) continue;
      const Bounds& limits = variables()[k].demands.bounds;
      const double allowed = limits.clamp(at.values[k]);
      at.values[k] = allowed + (at.values[k] - allowed) * left / (left + 1);
      at.bounds[k] = {std::min(limits.lower, at.values[k]), std::max(limits.upper, at.values[k])};
    }
    if (left > 0) descent_.close(12);
  }
}

bool PieceSolver::meet_constraints(const PieceTask& task, bool moves) {
  std::optional<SingularityWatch> watch;  // Once the mechanism is on a branch.
  if (moves && !descent_.mechanism.loops().empty()) {
    const std::vector<double> start = descent_.configuration.values;
    if (descent_.close(full_search) || close_by_nudging(descent_, nudges_on_branch)) {
      approach_goals();
      descent_.pursue(levels_, trial_search);
      watch.emplace(descent_,
                    task.pass_singular_poses ? std::vector<std::uint32_t>()
                                             : actuators_to_watch(descent_, destination_),
                    watched_);
      is_singular_ = !driver_.move(descent_, destination_, levels_, &*watch);
      if (is_singular_) return false;
    } else {
      descent_.configuration.values = start;
    }
  }
  jump_to_destination();
  enforce_limits();
  if (!descent_.close(full_search) &&
      !close_by_nudging(descent_, watch ? nudges_on_branch : nudges_to_assemble))
    return false;
  is_singular_ = watch && watch->look() < 1 && !watch->admit();
  return !is_singular_;
}

ReachResidual PieceSolver::residual(const Mechanism::Loop& loop, const Reach& reach) const {
  const Eigen::Map<const Vector6d> miss(&descent_.configuration.values[loop.joint.first]);
  const PoseError error{miss.head<3>().norm(), reach.orientation ? miss.tail<3>().norm() : 0};
  return {error, descent_.mechanism.tolerates(error)};
}

bool PieceSolver::misses() const {
  for (const Level& level : levels_) {
    for (const Goal& goal : level) {
      const Variable& variable = variables()[goal.variable];
      if (!is_aim_[goal.variable] || (variable.dof.joint && variable.demands.target.weight == 0)) continue;
      const double wanted = variable.dof.joint ? variable.demands.target.value : 0;
      // Twice the error of each component is more than the error of all three.
      const double error = 2 * std::abs(descent_.configuration.values[goal.variable] - wanted);
      if (!descent_.mechanism.tolerates(variable.is_angle ? PoseError{0, error} : PoseError{error, 0}))
        return true;
    }
  }
  return false;
}

std::vector<double> PieceSolver::costs() const {
  std::vector<double> result;
  result.reserve(levels_.size());
  for (const Level& level : levels_) result.push_back(descent_.cost(level));
  return result;
}

void PieceSolver::scatter(std::mt19937& engine, const std::vector<double>& around) {
  Configuration& at = descent_.configuration;
  at.values = around;
  Level pose;
  for (std::uint32_t k = 0; k < at.values.size(); ++k) {
    if (at.held[k] != 0 || variables()[k].is_dependent) continue;
    Bounds range = at.bounds[k];
    if (variables()[k].is_angle && range.upper - range.lower > full_turn) {
      const double middle = Bounds{range.lower + pi, range.upper - pi}.clamp(around[k]);
      range = {middle - pi, middle + pi};
    }
    const double width = range.upper - range.lower;
    if (width < unbounded) pose.push_back({k, range.lower + width * draw(engine), 1});
  }
  // An open chain can leap there. A mechanism with closures has to move there, or it would change its branch.
  if (has_closures_) {
    descent_.close(0);
    descent_.pursue(std::span(&pose, 1), 20);
  } else {
    for (const Goal& goal : pose) at.values[goal.variable] = goal.value;
  }
}

/// Drives the joints that have the first goals straight towards them, as far as the loops allow. Unlike a
/// descent, this watches for other branches, and has no limit on the number of turns.
void PieceSolver::approach_goals() {
  if (!has_closures_ || levels_.empty()) return;
  Configuration& at = descent_.configuration;
  const std::vector<std::uint8_t> held = at.held;
  std::vector<double> destination = at.values;
  for (const Goal& goal : levels_[0]) {
    if (is_aim_[goal.variable]) continue;
    at.held[goal.variable] = 1;
    destination[goal.variable] = at.bounds[goal.variable].clamp(goal.value);
  }
  Driver().move(descent_, destination, {}, nullptr);
  at.held = held;
  descent_.close(trial_search);
}

void PieceSolver::meet_goals(const PieceTask& task) {
  if (levels_.empty()) return;
  std::vector<double>& values = descent_.configuration.values;
  const std::vector<double> start = values;
  approach_goals();
  descent_.pursue(levels_, full_search);
  std::vector<double> best = values;
  std::vector<double> least = costs();
  const auto try_from_here = [&] {
    if (descent_.close(trial_search)) {
      descent_.pursue(levels_, trial_search);
      if (is_better(costs(), least)) {
        descent_.pursue(levels_, full_search);
        best = values;
        least = costs();
        driver_.forget();
      }
    }
    values = best;
    descent_.close(0);
  };

  // A goal that is missed and yet moved nothing may have met a saddle, such as a stretched arm.
  const auto stayed = [](double a, double b) { return std::abs(a - b) <= 1e-9 * std::max(1.0, std::abs(b)); };
  if (least[0] > 1e-16 && std::equal(best.begin(), best.end(), start.begin(), stayed)) {
    nudge(descent_, 0.02, 0);
    try_from_here();
  }
  if (!misses()) return;
  std::mt19937 engine;  // Its default seed makes every run give the same result.
  const double share = std::min(1.0, 200.0 / static_cast<double>(descent_.mechanism.unknowns()));
  for (int k = 0; k + 1 <= task.restarts * share && misses(); ++k) {
    scatter(engine, start);
    try_from_here();
  }
}

int PieceSolver::solve(const PieceTask& task) {
  descent_.iterations = 0;
  is_singular_ = false;
  const bool moves = load(task);
  gather_goals(task.reach);
  if (meet_constraints(task, moves)) meet_goals(task);
  for (std::size_t k = 0; k < positions_.size(); ++k) {
    if (positions_[k] != no_index && variables()[k].is_own)
      task.values[positions_[k]] = descent_.configuration.values[k];
  }
  return descent_.iterations;
}

void PieceSolver::review(std::span<const double> values) {
  for (std::size_t k = 0; k < positions_.size(); ++k) {
    if (!variables()[k].is_own) descent_.configuration.values[k] = values[positions_[k]];
  }
  descent_.close(0);
}

void PieceSolver::report(std::span<const Reach> reach, Solution& solution) const {
  const Mechanism& mechanism = descent_.mechanism;
  solution.singular = solution.singular || is_singular_;
  for (const Mechanism::Loop& loop : mechanism.loops()) {
    if (!loop.ends.closure) {
      solution.reach[loop.ends.index] = residual(loop, reach[loop.ends.index]);
      continue;
    }
    const PoseError error{loop.gap.head<3>().norm() * mechanism.length(), loop.gap.tail<3>().norm()};
    solution.closures[loop.ends.index] = {loop.ends.closure, error, mechanism.tolerates(error)};
    if (!mechanism.tolerates(error)) solution.unmet.push_back(loop.ends.closure);
  }
  for (const Mechanism::Follower& follower : mechanism.followers()) {
    if (std::abs(follower.gap) > rounding_allowance)
      solution.unmet.push_back(variables()[follower.variable].dof.joint);
  }
}

}  // namespace daekit::linkage
