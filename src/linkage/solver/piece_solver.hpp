// Solving one piece of a linkage, from its start to its goals.
#pragma once

#include "linkage/solver/driver.hpp"

namespace daekit::linkage {

/// The lists are by position in `all_values`.
struct PieceTask {
  std::span<const double> start;
  std::span<double>
      values;  ///< In: where the set DoF and those of other stages go. Out: the piece's own DoF.
  std::span<const std::uint8_t> is_set;
  std::span<const Reach> reach;
  int restarts = 0;
  bool pass_singular_poses = false;
};

class PieceSolver {
 public:
  PieceSolver(const Linkage& linkage, Mechanism mechanism, std::span<const std::size_t> offsets);

  [[nodiscard]] const std::vector<Variable>& variables() const { return descent_.mechanism.variables(); }
  /// Returns the number of iterations.
  int solve(const PieceTask& task);
  /// Measures the piece again, after other stages may have moved it.
  void review(std::span<const double> values);
  /// Fills in the residuals of the piece's closures and reaches, and adds to `unmet`.
  void report(std::span<const Reach> reach, Solution& solution) const;
  void forget_course() { driver_.forget(); }

 private:
  /// Whether the loop only measures a pose, and restrains nothing: a reach, or a free general closure.
  [[nodiscard]] bool is_gauge(const Mechanism::Loop& loop) const;
  /// Returns whether a held variable has to move.
  bool load(const PieceTask& task);
  void gather_goals(std::span<const Reach> reach);
  void jump_to_destination();
  void enforce_limits();
  bool meet_constraints(const PieceTask& task, bool moves);
  void approach_goals();
  void meet_goals(const PieceTask& task);
  void scatter(std::mt19937& engine, const std::vector<double>& around);
  [[nodiscard]] ReachResidual residual(const Mechanism::Loop& loop, const Reach& reach) const;
  /// Whether an inverse-kinematics goal is missed.
  [[nodiscard]] bool misses() const;
  [[nodiscard]] std::vector<double> costs() const;

  Descent descent_;
  Driver driver_;
  SingularityWatch::Kept watched_;
  double meter_;
  bool has_closures_ = false;           ///< Other than gauges.
  bool is_singular_ = false;            ///< The last solve stopped at a singular pose.
  std::vector<std::size_t> positions_;  ///< By variable, as are the next two.
  std::vector<double> destination_;
  std::vector<bool> is_aim_;  ///< It belongs to a gauge, so a goal on it is one of inverse kinematics.
  std::vector<Level> levels_;
};

}  // namespace daekit::linkage
