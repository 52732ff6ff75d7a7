// From any motion to few keys that stay within a tolerance of it.
#pragma once

#include <functional>

#include "scene/breaks.hpp"
#include "scene/curves.hpp"

namespace daekit {

/// Some of the numbers of a motion, which are interpolated together.
struct Strand {
  std::size_t offset = 0;
  std::size_t width = 1;
  double tolerance = 0;      ///< On the distance, or on the angle.
  bool is_rotation = false;  ///< A quaternion, `x y z w`, which takes the shortest way between two keys.
};

/// Writes the numbers at a time. `earlier` are those of a time shortly before, or null.
using Motion = std::function<void(double time, const double* earlier, double* numbers)>;

/// Keys as glTF holds them: the times are distinct in single precision.
struct Keys {
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times;
  std::vector<double> values;  ///< With `bezier`, each key's are between its slopes before and after.
};

/// For straight keys, whose times count from `origin`.
[[nodiscard]] Curve curve_of(Keys keys, double origin);

/// Samples a motion at its breaks, and between them as often as its strands need.
class Resampler {
 public:
  /// The keys' times count from the first break. The strands cover all of the numbers.
  Resampler(Motion motion, std::vector<Strand> strands, Breaks breaks);

  /// False if a number is not finite in single precision, or the motion needs too many samples.
  [[nodiscard]] bool succeeded() const { return succeeded_; }

  /// With only steps where those do, and else with straight lines.
  [[nodiscard]] Keys straight_keys(std::size_t strand) const;
  /// As `straight_keys`, but with cubics between the breaks if those do with fewer keys.
  [[nodiscard]] Keys fewest_keys(std::size_t strand) const;
  /// The motion's own times between which straight lines do for all strands at once.
  [[nodiscard]] std::vector<double> shared_times() const;

  static constexpr std::size_t most_samples_for_each_break = 1000;
  static constexpr std::size_t spare_samples = 100'000;

 private:
  struct Instant {
    double time;
    float written;
    bool is_break;
  };

  [[nodiscard]] std::vector<Instant> instants_of(std::span<const Breaks::Break> breaks) const;
  void advance_to(const Instant& goal, std::size_t most_samples, const Breaks& breaks);
  [[nodiscard]] bool is_straight(const Instant& end, const double* at_end);
  [[nodiscard]] const double* sample(std::size_t index, const Strand& strand) const;
  [[nodiscard]] bool spans(const Strand& strand, std::size_t first, std::size_t last) const;
  [[nodiscard]] std::optional<std::vector<std::size_t>> steps_of(const Strand& strand) const;
  [[nodiscard]] std::vector<std::size_t> corners_of(std::span<const Strand> strands) const;
  [[nodiscard]] std::optional<Keys> cubic_keys(const Strand& strand) const;

  Motion motion_;
  std::vector<Strand> strands_;
  double origin_ = 0;
  std::size_t width_ = 0;
  std::vector<Instant> instants_;
  std::vector<double> numbers_;  ///< Instant by instant.
  std::vector<double> ahead_;    ///< Room for the numbers at a goal, and at a probe.
  std::vector<Instant> goals_;
  bool succeeded_ = false;
};

}  // namespace daekit
