#pragma once

#include "scene/key_allowance.hpp"

namespace daekit {

/// The times between which a motion changes smoothly: the keys of its curves, with their repeats.
class Breaks {
 public:
  struct Break {
    double time;
    bool jumps;  ///< Just before it, the values may be others.
  };
  static constexpr std::size_t most_repeated_keys = 10'000'000;

  /// `transforms` is how many the motion multiplies at each time. The allowance must outlive the breaks.
  Breaks(double from, double to, KeyAllowance& allowance, std::size_t transforms = 0)
      : from_(from),
        to_(to),
        allowance_(&allowance),
        terms_(transforms),
        breaks_{{from, false}, {to, false}} {}
  void add(const Curve& curve);

  /// Ascending, from the first time to the last. Empty if they are too many.
  [[nodiscard]] std::vector<Break> take_sorted();

  /// Takes samples of the motion from the allowance. One with many numbers or curves counts as several keys.
  [[nodiscard]] bool spend(std::size_t samples, std::size_t width) const;

 private:
  void add_round(const Curve& curve, double round);

  double from_;
  double to_;
  KeyAllowance* allowance_;
  std::size_t terms_;
  std::vector<Break> breaks_;
  double repeated_keys_ = 0;
  bool are_too_many_ = false;
};

}  // namespace daekit
