#include "linkage/statics/descent_to_rest.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include "linkage/internal/dofs.hpp"
#include "linkage/internal/inertia.hpp"
#include "linkage/solver/demands.hpp"
#include "linkage/statics/equations.hpp"
#include "linkage/statics/tangents.hpp"

namespace daekit::linkage {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// By variable: -1 or 1 for one that lies against its lower or upper limit, and else 0.
using Stops = Eigen::VectorXi;

/// Newton's method among the motions that keep the equations. Steps are damped and short, so that it keeps
/// to the valley that it starts in. Lengths count in that of the equations, and energies in a typical one.
class RestSearch {
 public:
  RestSearch(EquilibriumProblem& problem, const Group& group)
      : problem_(problem),
        linkage_(problem.linkage),
        group_(group),
        count_(static_cast<Index>(group.variables.size())),
        equations_(problem, group),
        size_(problem.size_of(group)),
        length_(equations_.length()),
        origin_(problem.poses()[group.links.front()].translation()),
        units_(count_),
        at_(count_),
        lower_(count_),
        upper_(count_),
        turns_(count_),
        stops_(Stops::Zero(count_)) {
    for (const LinkId link : group.links)
      joules_ += std::abs(mass_of(linkage_[link])) * gravity_of(linkage_).norm() * size_ * linkage_.meter;
    for (Index k = 0; k < count_; ++k) {
      const DofId dof = dof_at(k);
      const Bounds limits = demands_of(linkage_, dof).bounds;
      units_[k] = problem.unit_of(dof, length_);
      at_[k] = problem[dof] / units_[k];
      lower_[k] = std::min(limits.lower / units_[k], at_[k]);
      upper_[k] = std::max(limits.upper / units_[k], at_[k]);
      turns_[k] = is_angle(linkage_, dof) ? 1 : 0;
      joules_ += stiffness_of(linkage_, dof) * std::pow(units_[k] * si_factor(linkage_, dof), 2);
    }
  }

  void run(Rest& rest) {
    if (!(joules_ > 0)) return;
    const VectorXd start = at_;
    const double farthest = 1e4 * std::max(size_, 1 / linkage_.meter) / length_;
    for (int steps = 0; survey() && move_on(steps); ++steps) {
      ++rest.solution.iterations;
      Index fallen = 0;
      if ((at_ - start).cwiseAbs().maxCoeff(&fallen) > farthest) {
        rest.falling = dof_at(fallen);
        rest.outcome = RestOutcome::falls;
      } else if (steps == most_steps) {
        rest.outcome = RestOutcome::still_moving;
      }
      if (rest.outcome != RestOutcome::found) break;
      shorten_rotation_vectors();
    }
    go_to(at_);
  }

 private:
  static constexpr int most_steps = 2000;
  static constexpr double longest_turn = 0.25;
  static constexpr double energy_noise = 1e-13;
  static constexpr double least_damping = 1e-9;

  [[nodiscard]] DofId dof_at(Index k) const { return group_.variables[static_cast<std::size_t>(k)]; }

  void go_to(const VectorXd& place) {
    for (Index k = 0; k < count_; ++k) problem_[dof_at(k)] = place[k] * units_[k];
    problem_.pose(group_.links);
  }

  VectorXd gradient_at(const VectorXd& place) {
    go_to(place);
    const std::vector<double>& all = problem_.gradient(group_, multipliers_ * joules_, length_);
    VectorXd gradient(count_);
    for (Index k = 0; k < count_; ++k) gradient[k] = all[problem_.position(dof_at(k))] * units_[k] / joules_;
    return gradient;
  }

  /// The energy, corrected to first order for the gaps that rounding in a file leaves.
  [[nodiscard]] double merit(const VectorXd& gaps) const {
    return problem_.energy(group_, origin_) / joules_ + multipliers_.dot(gaps);
  }

  /// Takes the slope and the curvature of the energy. False if nothing can move.
  bool survey() {
    multipliers_.setZero(group_.equations());
    const VectorXd gradient = gradient_at(at_);
    const VectorXd gaps = problem_.gaps(group_, length_);
    equations_.linearise();
    motions_ = equations_.motions();
    if (motions_.cols() == 0) return false;
    if (!stops_.isZero()) equations_.linearise(stops_);
    multipliers_ = -equations_.nearest(gradient);
    level_ = merit(gaps);
    allowed_gap_ =
        std::max(rounding_allowance * std::min(size_ / length_, 10.0), gaps.lpNorm<Eigen::Infinity>());
    slope_ = motions_.transpose() * gradient;

    constexpr double probe = 1e-5;
    MatrixXd changes(count_, motions_.cols());
    for (Index k = 0; k < motions_.cols(); ++k)
      changes.col(k) =
          (gradient_at(at_ + probe * motions_.col(k)) - gradient_at(at_ - probe * motions_.col(k))) /
          (2 * probe);
    curvature_ = motions_.transpose() * changes;
    curvature_ = (curvature_ + curvature_.transpose()).eval() / 2;
    stopped_.clear();
    for (Index k = 0; k < count_; ++k) {
      if (stops_[k] != 0) stopped_.push_back(k);
    }
    if (!stopped_.empty()) let_stops_bear_curvature();
    return slope_.allFinite() && curvature_.allFinite();
  }

  /// Only the curvature among the motions that keep to the stops remains. Any other would call for damping,
  /// under which a light joint creeps.
  void let_stops_bear_curvature() {
    const double firmness = curvature_.cwiseAbs().maxCoeff();
    const MatrixXd free = Tangents(motions_(stopped_, Eigen::all)).motions();
    MatrixXd among_free = free.transpose() * curvature_ * free;
    among_free.diagonal().array() -= firmness;
    curvature_ = free * among_free * free.transpose();
    curvature_.diagonal().array() += firmness;
  }

  /// Minimises `slope * p + p * model * p / 2` with `motions_ * p` within the limits, by an active set.
  VectorXd step_within_limits(const Eigen::LLT<MatrixXd>& model, const VectorXd& slope, Stops& stops) const {
    const VectorXd unhindered = -model.solve(slope);
    VectorXd step = VectorXd::Zero(slope.size());
    std::vector<Index> active = stopped_;
    stops = stops_;
    for (Index round = 0; round < 4 * count_ + 10; ++round) {
      VectorXd way = unhindered - step;
      VectorXd forces;
      if (!active.empty()) {
        const MatrixXd rows = motions_(active, Eigen::all);
        const MatrixXd yields = model.solve(rows.transpose());
        MatrixXd compliance = rows * yields;
        compliance.diagonal().array() += 1e-14 * compliance.diagonal().maxCoeff() + 1e-300;
        const Eigen::LLT<MatrixXd> stiffness(compliance);
        forces = stiffness.solve(rows * way);
        way -= yields * forces;
        way -= yields * stiffness.solve(rows * way);  // What is left against a stop would pass for a gain.
      }
      const VectorXd rates = motions_ * way;
      const VectorXd reached = at_ + motions_ * step;
      const double negligible = 1e-9 * rates.lpNorm<Eigen::Infinity>() + 1e-14;
      double share = 1;
      Index blocked = -1;
      for (Index k = 0; k < count_; ++k) {
        if (stops[k] != 0 || std::abs(rates[k]) <= negligible) continue;
        const double room = std::max(0.0, ((rates[k] > 0 ? upper_[k] : lower_[k]) - reached[k]) / rates[k]);
        if (room < share) std::tie(share, blocked) = std::pair(room, k);
      }
      step += share * way;
      if (blocked >= 0) {
        stops[blocked] = rates[blocked] > 0 ? 1 : -1;
        active.push_back(blocked);
        continue;
      }
      Index pulling = 0;
      if (active.empty() || forces.cwiseProduct(stops(active).cast<double>()).minCoeff(&pulling) >= 0) break;
      stops[active[static_cast<std::size_t>(pulling)]] = 0;
      active.erase(active.begin() + pulling);
    }
    return step;
  }

  /// Takes the step and shuts the gaps again, and stays there if that gains at least `least`. Returns the
  /// gain.
  std::optional<double> try_step(const VectorXd& step, Stops stops, double least) {
    VectorXd place = at_ + motions_ * step;
    VectorXd gaps;
    double correction = unbounded;
    for (int round = 0;; ++round) {
      for (Index k = 0; k < count_; ++k) {
        if (place[k] < lower_[k] || place[k] > upper_[k]) stops[k] = place[k] < lower_[k] ? -1 : 1;
        if (stops[k] != 0) place[k] = stops[k] < 0 ? lower_[k] : upper_[k];
      }
      go_to(place);
      gaps = problem_.gaps(group_, length_);
      if (!gaps.allFinite()) return std::nullopt;
      if (correction < 1e-11 || round == 12 || gaps.size() == 0) break;
      equations_.linearise(stops);
      const VectorXd mend = equations_.shortest(-gaps);
      correction = mend.cwiseProduct(turns_).lpNorm<Eigen::Infinity>();
      if (correction > longest_turn) return std::nullopt;
      correction = mend.lpNorm<Eigen::Infinity>();
      place += mend;
    }
    const double gain = level_ - merit(gaps);
    if (gaps.lpNorm<Eigen::Infinity>() > allowed_gap_ || !(gain >= least)) return std::nullopt;
    at_ = place;
    stops_ = stops;
    return gain;
  }

  /// False where there is no slope left to follow.
  bool descend() {
    const MatrixXd identity = MatrixXd::Identity(slope_.size(), slope_.size());
    for (; damping_ < 1e12; damping_ *= 3) {
      const Eigen::LLT<MatrixXd> model(curvature_ + damping_ * identity);
      if (model.info() != Eigen::Success) continue;
      Stops stops;
      const VectorXd step = step_within_limits(model, slope_, stops);
      if ((motions_ * step).cwiseProduct(turns_).lpNorm<Eigen::Infinity>() > longest_turn) continue;
      // Near the minimum, gains drown in rounding. A few more steps are then taken on trust.
      const double promised = -step.dot(slope_ + curvature_ * step / 2);
      const bool drowned = promised < energy_noise;
      if ((promised < 1e-22 && stops == stops_) || (drowned && ++drowned_steps_ > 12)) return false;
      const std::optional<double> gain =
          try_step(step, stops, drowned ? -100 * energy_noise : 0.1 * promised);
      if (!gain) continue;
      if (!drowned) drowned_steps_ = 0;
      if (drowned || *gain > 0.7 * promised) damping_ = std::max(damping_ / 5, least_damping);
      return true;
    }
    return false;
  }

  /// On a ridge the descent creeps, as its damping must outweigh the curvature across it. So a long one looks
  /// for a way off.
  bool move_on(int steps) { return (steps % 50 == 49 && leave_summit()) || descend() || leave_summit(); }

  /// A pose without slope may be balanced, as an upright pendulum is.
  bool leave_summit() {
    const Eigen::SelfAdjointEigenSolver<MatrixXd> modes(curvature_);
    const Eigen::LLT<MatrixXd> plain(MatrixXd::Identity(slope_.size(), slope_.size()));
    for (Index mode = 0; mode < slope_.size() && modes.eigenvalues()[mode] < -1e-7; ++mode) {
      for (const double length : {0.05, -0.05, 0.005, -0.005}) {
        Stops stops;
        const VectorXd step = step_within_limits(plain, length * modes.eigenvectors().col(mode), stops);
        if (!try_step(step, stops, 10 * energy_noise)) continue;
        damping_ = 1;
        drowned_steps_ = 0;
        return true;
      }
    }
    return false;
  }

  /// A rotation vector is singular at a full turn, so a long one on which nothing else depends changes to its
  /// short equivalent.
  void shorten_rotation_vectors() {
    for (Index k = 0; k + 2 < count_ && group_.followers.empty(); ++k) {
      const DofId dof = dof_at(k);
      const bool is_ball = component_of(linkage_, dof) == Component::ex && dof_at(k + 2).joint == dof.joint;
      const bool is_open =
          lower_.segment<3>(k).maxCoeff() == -unbounded && upper_.segment<3>(k).minCoeff() == unbounded;
      if (is_ball && is_open && linkage_[dof.joint].springs != Springs::enabled &&
          at_.segment<3>(k).norm() > 4)
        at_.segment<3>(k) = nearest_equivalent(at_.segment<3>(k), Eigen::Vector3d::Zero());
    }
  }

  EquilibriumProblem& problem_;
  const Linkage& linkage_;
  const Group& group_;
  Index count_;
  Equations equations_;
  double size_;
  double length_;
  Eigen::Vector3d origin_;
  double joules_ = 0;
  VectorXd units_;
  VectorXd at_;
  VectorXd lower_;
  VectorXd upper_;
  VectorXd turns_;  ///< 1 for an angle, and 0 for a length.
  Stops stops_;
  double damping_ = 1;
  int drowned_steps_ = 0;

  // From the last survey. The slope and the curvature are along the motions.
  MatrixXd motions_;
  VectorXd multipliers_;
  VectorXd slope_;
  MatrixXd curvature_;
  std::vector<Index> stopped_;
  double level_ = 0;
  double allowed_gap_ = 0;
};

}  // namespace

void descend_to_rest(EquilibriumProblem& problem, const Group& group, Rest& rest) {
  if (!group.links.empty()) RestSearch(problem, group).run(rest);
}

}  // namespace daekit::linkage
