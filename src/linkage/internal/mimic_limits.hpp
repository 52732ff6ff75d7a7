// The limits of a DoF that follows another in proportion.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "linkage/internal/dofs.hpp"

namespace daekit {

/// An end that is missing is infinite.
struct JointRange {
  double lower = 0;
  double upper = 0;

  [[nodiscard]] double span() const { return upper - lower; }
};

[[nodiscard]] inline JointRange range_of(const Dof& dof) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  return {is_set(dof.lower) ? dof.lower : -infinity, is_set(dof.upper) ? dof.upper : infinity};
}

/// The values that a follower takes while its leader stays within its own limits.
[[nodiscard]] inline JointRange driven_range(const Linkage& linkage, const LinearForm& mimic) {
  const auto& [leader, factor, offset] = mimic;
  if (factor == 0) return {offset, offset};
  const JointRange range = range_of(linkage[leader]);
  const auto [lower, upper] = std::minmax({factor * range.lower + offset, factor * range.upper + offset});
  return {lower, upper};
}

/// The range over which its mimic drives the DoF, if its limits contradict that, as after a wrong sign: the
/// two share less than half of the shorter one. Limits that only narrow the range do not.
[[nodiscard]] inline std::optional<JointRange> contradicted_range(const Linkage& linkage, DofId dof) {
  const JointRange own = range_of(linkage[dof]);
  if (linkage.coupling(dof) == nullptr || own.span() == 0 || (std::isinf(own.lower) && std::isinf(own.upper)))
    return std::nullopt;
  constexpr int most_mimics_followed = 32;
  LinearForm mimic{dof, 1, 0};
  for (int step = 0; step < most_mimics_followed && linkage.coupling(mimic.input) != nullptr; ++step) {
    const std::optional<LinearForm> inner = linear_form(*linkage.coupling(mimic.input));
    if (!inner) return std::nullopt;
    mimic = composed(mimic, *inner);
  }
  const JointRange driven = driven_range(linkage, mimic);
  const double shared = std::min(own.upper, driven.upper) - std::max(own.lower, driven.lower);
  const double shorter = std::min(own.span(), driven.span());
  const bool contradict = std::isinf(shorter) ? shared <= 0 : shared < 0.499 * shorter;
  return contradict ? std::optional(driven) : std::nullopt;
}

/// Whether the DoF follows a formula that wins over its limits. Those are contradictory, or they are equal,
/// as robot files mark a joint that has no motor.
[[nodiscard]] inline bool ignores_limits(const Linkage& linkage, DofId dof) {
  return linkage.coupling(dof) != nullptr &&
         (linkage[dof].lower == linkage[dof].upper || contradicted_range(linkage, dof));
}

}  // namespace daekit
