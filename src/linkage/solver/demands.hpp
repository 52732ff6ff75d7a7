// What a DoF's limits, lock and goals ask of the solver.
#pragma once

#include <algorithm>
#include <cmath>
#include <daekit/linkage/model.hpp>

#include "linkage/internal/mimic_limits.hpp"

namespace daekit::linkage {

inline constexpr double unbounded = std::numeric_limits<double>::infinity();
/// The error that rounding in a file may explain: in radians, or relative to a length.
inline constexpr double rounding_allowance = 1e-5;

struct Bounds {
  double lower = -unbounded;
  double upper = unbounded;
  [[nodiscard]] double clamp(double value) const { return std::min(std::max(value, lower), upper); }
  [[nodiscard]] bool is_open() const { return lower == -unbounded && upper == unbounded; }
};

/// A value to come near. A weight of 0 asks nothing.
struct Objective {
  double value = 0;
  double weight = 0;
};

struct Demands {
  Bounds bounds;
  double lock = unset;  ///< Also from limits that leave one value.
  Objective target;
  int priority = 0;
  Objective rest;  ///< The posture and the spring together.

  [[nodiscard]] bool is_empty() const {
    return bounds.is_open() && !is_set(lock) && target.weight == 0 && rest.weight == 0;
  }
};

inline Demands demands_of(const Linkage& linkage, DofId id) {
  const Joint& joint = linkage[id.joint];
  const Dof& dof = joint.mobility[id.index];
  Demands demands;
  if (!ignores_limits(linkage, id)) {
    if (std::isfinite(dof.lower)) demands.bounds.lower = dof.lower;
    if (std::isfinite(dof.upper)) demands.bounds.upper = dof.upper;
  }
  if (demands.bounds.lower == demands.bounds.upper) demands.lock = dof.lower;
  if (std::isfinite(dof.lock)) demands.lock = dof.lock;

  const auto usable = [](double value, double weight) {
    return std::isfinite(value) && std::isfinite(weight) && weight > 0;
  };
  if (usable(dof.target, joint.soft_goal_weight)) demands.target = {dof.target, joint.soft_goal_weight};
  demands.priority = joint.soft_goal_priority;
  if (usable(dof.posture, 1)) demands.rest = {dof.posture, 1};
  if (joint.springs == Springs::enabled && usable(dof.rest, dof.stiffness)) {
    demands.rest.weight += dof.stiffness;
    demands.rest.value += (dof.rest - demands.rest.value) * (dof.stiffness / demands.rest.weight);
  }
  return demands;
}

}  // namespace daekit::linkage
