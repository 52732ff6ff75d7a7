// Moving held variables while the others follow on their branch.
#pragma once

#include <random>

#include "linkage/solver/singularity.hpp"

namespace daekit::linkage {

/// A predictor and corrector. Its strides shorten towards a singular pose, so that it neither leaps to a
/// branch that passes close by, nor turns off where two branches cross. It remembers its course between
/// moves.
class Driver {
 public:
  /// Starts with the gaps closed, and pursues the goals as it goes. With a watch, it goes on where the gaps
  /// open, as they may close again, and stops where the watch does not admit a pose. Without one, it stops
  /// where they open. Returns whether it has come to the end.
  bool move(Descent& descent, std::span<const double> destination, std::span<const Level> levels,
            SingularityWatch* watch);
  /// Call it when the next move does not start where the last one ended.
  void forget() { heading_.clear(); }

 private:
  /// Returns the length of the move, in which no variable changes by more than one of its units.
  double set_course(const Descent& descent, std::span<const double> destination);
  void predict(Descent& descent, std::span<const double> destination, double stride, double remaining) const;
  /// Returns how far ahead, in strides like the last one, the pivots foretell a singularity.
  double watch_pivots(const std::vector<double>& pivots);

  std::vector<double> heading_;  ///< By variable: the rate of the held ones, in their units.
  std::vector<double> rates_;    ///< By variable, over the last stride.
  std::vector<double> before_;
  std::vector<double> pivots_;
  double stride_ = 0;
};

/// Disturbs the free variables a little more each time, up to `tries` times, until the gaps close: a search
/// that starts exactly at a singular pose has no slope to follow. Keeps the nearest miss otherwise.
bool close_by_nudging(Descent& descent, int tries);

/// Moves each free variable by up to `size` of its unit. The same `seed` gives the same move.
void nudge(Descent& descent, double size, int seed);

/// A number from 0 to 1. The engine's output is the same on every platform; a distribution's is not.
inline double draw(std::mt19937& engine) { return static_cast<double>(engine()) * 0x1p-32; }

}  // namespace daekit::linkage
