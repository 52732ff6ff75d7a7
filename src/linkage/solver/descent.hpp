// Local searches over a Mechanism: closing its gaps, and pursuing goals with them closed.
#pragma once

#include "linkage/solver/mechanism.hpp"

namespace daekit::linkage {

struct Goal {
  std::uint32_t variable = 0;
  double value = 0;
  double weight = 0;  ///< Of the squared error, counted in the variable's unit. The largest of a level is 1.
};

/// Goals of one priority, at most one for each variable.
using Level = std::vector<Goal>;

/// Damped least squares within the configuration's bounds. Held variables stay as they are, and no link turns
/// far in one step. The mechanism is left evaluated at the result.
class Descent {
 public:
  explicit Descent(Mechanism from);

  Mechanism mechanism;
  Configuration configuration;
  int iterations = 0;

  /// Closes the gaps as far as it can, with a small move. Returns whether rounding explains what is left.
  bool close(int most_iterations);
  /// Starts with the gaps closed and keeps them so. Each level works in the freedom that those before leave.
  void pursue(std::span<const Level> levels, int most_iterations);
  [[nodiscard]] double cost(const Level& level) const;
  /// The most by which an angle on a loop differs from its value in the list.
  [[nodiscard]] double largest_turn_from(std::span<const double> values) const;
  /// After the last `close`.
  [[nodiscard]] const Misfit& misfit() const { return misfit_; }

 private:
  void pursue(const Level& level, int most_iterations, bool after_miss);
  /// By how much the whole of the last step should lower the cost.
  [[nodiscard]] double expected_gain(const Level& level) const;
  /// A missed goal leaves the mechanism at the edge of its range, where the linear model shows freedoms that
  /// it does not have. This holds the variables whose last step was undone by closing. Returns whether any
  /// were.
  bool hold_undone(const Level& level, double size);
  void set_pulls(double damping, const Level& level);
  /// The signed way to the variable's bound in that direction, in its unit.
  [[nodiscard]] double room(std::size_t variable, double direction) const;
  void solve_within_bounds();
  /// Returns the largest change of an unknown.
  double take_step(double damping, const Level& level);

  Misfit misfit_;
  std::vector<SparseSystem::Pull> free_pulls_;  ///< By unknown, as are the next two.
  std::vector<SparseSystem::Pull> pulls_;
  std::vector<double> step_;
  std::vector<std::int8_t>
      pins_;  ///< By variable: -1 or 1 while a step holds it at its lower or upper bound.
  std::vector<double> before_closing_;
  std::vector<double> before_pursuing_;
  std::vector<double> stepped_;
};

}  // namespace daekit::linkage
