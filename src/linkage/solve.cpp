#include <daekit/linkage/solve.hpp>
#include <stdexcept>

#include "linkage/solver/piece_solver.hpp"

namespace daekit {
namespace {

void check_request(const Linkage& linkage, const SolveRequest& request) {
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw std::invalid_argument(message);
  };
  for (const Setting& setting : request.set) {
    static_cast<void>(linkage[setting.dof]);
    require(std::isfinite(setting.value), "daekit: a set value must be finite");
  }
  for (const Reach& reach : request.reach) {
    static_cast<void>(linkage[reach.link]);
    require(reach.position.allFinite() && reach.link_from_frame.matrix().allFinite(),
            "daekit: a reach must be finite");
    require(std::isfinite(reach.weight) && reach.weight >= 0,
            "daekit: a weight must be finite and not negative");
    require(!reach.orientation ||
                (reach.orientation->coeffs().allFinite() && !reach.orientation->coeffs().isZero(0)),
            "daekit: an orientation must be finite and not zero");
  }
}

/// The best value for a DoF that nothing else depends on.
double value_alone(const linkage::Demands& demands, double value) {
  if (is_set(demands.lock)) return demands.lock;
  if (demands.rest.weight > 0) value = demands.rest.value;
  if (demands.target.weight > 0) value = demands.target.value;
  return demands.bounds.clamp(value);
}

bool contradict(const linkage::Demands& demands) {
  if (!is_set(demands.lock)) return demands.bounds.lower > demands.bounds.upper;
  return std::abs(demands.bounds.clamp(demands.lock) - demands.lock) >
         linkage::rounding_allowance * std::max(1.0, std::abs(demands.lock));
}

}  // namespace

struct Solver::State {
  explicit State(const Linkage& solved)
      : linkage(solved),
        offsets(value_offsets(solved)),
        coupled(solved.coupled_dofs()),
        start(all_values(solved)),
        is_given(start.size()) {}

  const Linkage& linkage;
  std::vector<std::size_t> offsets;
  std::vector<DofId> coupled;
  std::vector<double> start;
  std::vector<std::uint8_t> is_given;
  Solution solution;

  // The analysis, which depends on the links that are to reach.
  std::optional<std::vector<LinkId>> reaching;
  std::vector<linkage::PieceSolver> pieces;
  bool pieces_interact = false;
  std::vector<DofId> loose;          ///< Independent, with demands, and in no piece.
  std::vector<DofId> contradictory;  ///< Their limits and locks leave no value.
  std::vector<JointId> targeted;

  [[nodiscard]] std::size_t position(DofId dof) const { return offsets[dof.joint.index] + dof.index; }

  void analyse(const std::vector<Reach>& reach) {
    const auto same_link = [](LinkId link, const Reach& other) { return link == other.link; };
    if (reaching && std::equal(reaching->begin(), reaching->end(), reach.begin(), reach.end(), same_link))
      return;
    reaching.emplace();
    for (const Reach& target : reach) reaching->push_back(target.link);

    const linkage::Partition partition = linkage::partition(linkage, reach, linkage::Staging::by_disposition);
    std::vector<bool> in_piece(start.size());
    pieces.clear();
    pieces.reserve(partition.pieces.size());
    pieces_interact = false;
    for (const linkage::Piece& piece : partition.pieces) {
      pieces.emplace_back(linkage, linkage::Mechanism(linkage, piece, partition.stages), offsets);
      for (const linkage::Variable& variable : pieces.back().variables()) {
        if (variable.is_own && variable.dof.joint) in_piece[position(variable.dof)] = true;
        pieces_interact = pieces_interact || !variable.is_own;
      }
    }
    sort_demands(in_piece);
  }

  void sort_demands(const std::vector<bool>& in_piece) {
    loose.clear();
    contradictory.clear();
    targeted.clear();
    for (const JointId id : linkage.joints()) {
      const Joint& joint = linkage[id];
      for (DofId dof{id, 0}; dof.index < joint.mobility.size(); ++dof.index) {
        const linkage::Demands demands = linkage::demands_of(linkage, dof);
        if (!in_piece[position(dof)] && !demands.is_empty()) loose.push_back(dof);
        if (contradict(demands)) contradictory.push_back(dof);
        const bool has_target = std::isfinite(joint.mobility[dof.index].target);
        if (has_target && (targeted.empty() || targeted.back() != id)) targeted.push_back(id);
      }
    }
  }

  /// A later stage sees only the ends of each move of an earlier one, so a long move is made in legs.
  [[nodiscard]] int count_legs(const std::vector<Setting>& settings) const {
    if (!pieces_interact) return 1;
    double legs = 1;
    for (const Setting& setting : settings) {
      const double way = std::abs(setting.value - start[position(setting.dof)]);
      const bool turns = is_angle(components(linkage[setting.dof.joint].mobility.type())[setting.dof.index]);
      if (way > 0) legs = std::max(legs, turns ? std::ceil(way / 0.1) : 8);
    }
    return static_cast<int>(std::min(legs, 1000.0));
  }

  /// Adds the joints whose formulas have no value to `unmet`.
  void follow_formulas() {
    const Expression::Values read = [this](DofId dof) { return solution.values[position(dof)]; };
    solution.unmet.clear();
    for (const DofId dof : coupled) {
      const double value = linkage.coupling(dof)->evaluate(read);
      if (std::isfinite(value)) {
        solution.values[position(dof)] = value;
      } else {
        solution.unmet.push_back(dof.joint);
      }
    }
  }

  void move(const SolveRequest& request) {
    std::vector<double>& values = solution.values;
    values = start;
    for (const DofId dof : loose) {
      values[position(dof)] = value_alone(linkage::demands_of(linkage, dof), start[position(dof)]);
    }
    std::vector<double> leg_start;
    const int legs = count_legs(request.set);
    std::fill(is_given.begin(), is_given.end(), 0);
    for (int left = legs - 1; left >= 0; --left) {
      for (const Setting& setting : request.set) {
        if (linkage.coupling(setting.dof)) continue;
        const std::size_t k = position(setting.dof);
        is_given[k] = 1;
        values[k] = left == 0 ? setting.value : setting.value + (start[k] - setting.value) * left / legs;
      }
      if (pieces_interact) follow_formulas();
      const linkage::PieceTask task{leg_start.empty() ? start : leg_start,
                                    values,
                                    is_given,
                                    request.reach,
                                    left == 0 ? request.restarts : 0,
                                    request.pass_singular_poses};
      for (linkage::PieceSolver& piece : pieces) solution.iterations += piece.solve(task);
      if (left > 0) leg_start = values;
    }
    follow_formulas();
  }

  [[nodiscard]] JointResidual target_residual(JointId id) const {
    const Mobility& mobility = linkage[id].mobility;
    JointResidual residual{id, {}, true};
    for (std::uint32_t k = 0; k < mobility.size(); ++k) {
      const double target = mobility[k].target;
      if (!std::isfinite(target)) continue;
      const bool turns = is_angle(components(mobility.type())[k]);
      const double miss = std::abs(solution.values[position({id, k})] - target);
      double& error = turns ? residual.error.rotation : residual.error.translation;
      error = std::hypot(error, miss);
      const double size = std::max(std::abs(target), turns ? 1 : 0.1 / linkage.meter);
      residual.met = residual.met && miss <= linkage::rounding_allowance * size;
    }
    return residual;
  }

  void report(const SolveRequest& request) {
    solution.closures.resize(linkage.closures().size());
    solution.reach.resize(request.reach.size());
    solution.singular = false;
    for (linkage::PieceSolver& piece : pieces) {
      if (pieces_interact) piece.review(solution.values);
      piece.report(request.reach, solution);
    }
    solution.targets.clear();
    for (const JointId joint : targeted) solution.targets.push_back(target_residual(joint));
    std::vector<JointId>& unmet = solution.unmet;
    for (const DofId dof : contradictory) {
      if (is_given[position(dof)] == 0) unmet.push_back(dof.joint);
    }
    std::sort(unmet.begin(), unmet.end());
    unmet.erase(std::unique(unmet.begin(), unmet.end()), unmet.end());
    solution.converged = unmet.empty() && !solution.singular;
  }

  void forget_course() {
    for (linkage::PieceSolver& piece : pieces) piece.forget_course();
  }
};

Solver::Solver(const Linkage& linkage) : state_(std::make_unique<State>(linkage)) {}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

const Solution& Solver::solve(const SolveRequest& request) {
  State& state = *state_;
  check_request(state.linkage, request);
  state.analyse(request.reach);
  state.solution.iterations = 0;
  state.move(request);
  state.report(request);
  if (state.solution.converged) {
    state.start = state.solution.values;
  } else {
    state.forget_course();
  }
  return state.solution;
}

void Solver::start_from(std::span<const double> values) {
  if (values.size() != state_->start.size()) {
    throw std::invalid_argument("daekit: the list does not hold one value for each DoF");
  }
  std::copy(values.begin(), values.end(), state_->start.begin());
  state_->forget_course();
}

Solution solve(const Linkage& linkage, const SolveRequest& request) { return Solver(linkage).solve(request); }

}  // namespace daekit
