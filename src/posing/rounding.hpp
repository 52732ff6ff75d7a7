// How far the digits of a file may leave a joint from its pose.
#pragma once

#include <algorithm>
#include <daekit/linkage/joint.hpp>
#include <numbers>

namespace daekit {

/// What "within", "rigid" and "uniform" allow, relative.
inline constexpr double rounding_tolerance = 1e-5;

/// The length that errors are relative to, in this joint and between frames up to `reach` from their origin.
[[nodiscard]] inline double joint_reach(const Joint& joint, double reach) {
  return std::max({1.0, reach, joint.mobility_to_parent.translation().norm(),
                   joint.child_to_mobility.translation().norm()});
}

/// Whether the error is more than rounding explains.
[[nodiscard]] inline bool exceeds_rounding(const PoseError& error, const Joint& joint, double reach) {
  return !(error.translation <= rounding_tolerance * joint_reach(joint, reach) &&
           error.rotation <= rounding_tolerance * std::numbers::pi);
}

}  // namespace daekit
