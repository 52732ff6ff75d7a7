#include "mapping/import/scene/joints.hpp"

#include <fmt/format.h>

#include <numbers>

#include "diagnostics/codes/mapping.hpp"
#include "mapping/import/scene/extras.hpp"
#include "mapping/import/transforms.hpp"

namespace daekit::scene {
namespace {

double joint_reach(const Joint& joint, double reach) {
  return std::max({1.0, reach, joint.mobility_to_parent.translation().norm(),
                   joint.child_to_mobility.translation().norm()});
}

}  // namespace

double dof_factor(const Joint& joint, std::size_t dof, double factor) {
  return is_angle(components(joint.mobility.type())[dof]) ? 1 : factor;
}

void scale_lengths(Joint& joint, double factor) {
  if (factor == 1) return;
  joint.mobility_to_parent.translation() *= factor;
  joint.child_to_mobility.translation() *= factor;
  for (std::size_t index = 0; index < joint.mobility.size(); ++index) {
    const double by = dof_factor(joint, index, factor);
    Dof& dof = joint.mobility[index];
    for (double* value :
         {&dof.value, &dof.lower, &dof.upper, &dof.target, &dof.posture, &dof.lock, &dof.rest}) {
      *value *= by;
    }
    dof.velocity_limit *= std::abs(by);
    if (by < 0) std::swap(dof.lower, dof.upper);
  }
}

PoseError fit_values(Joint& joint, const Pose& child_to_parent) {
  const MobilityFit fit = fit_mobility(joint, child_to_parent);
  joint.mobility.set_six_values(fit.values);
  // The noise of the arithmetic must not move a joint off its lock or off zero.
  const double reach = joint_reach(joint, child_to_parent.translation().norm());
  for (std::size_t index = 0; index < joint.mobility.size(); ++index) {
    Dof& dof = joint.mobility[index];
    const double round = is_set(dof.lock) ? dof.lock : 0;
    if (std::abs(dof.value - round) < 1e-14 * dof_factor(joint, index, reach)) dof.value = round;
  }
  return fit.error;
}

bool same_pose(const Joint& joint, const Mobility& other) {
  const Pose own = to_pose(joint.mobility.six_values());
  const Vector6d gap = to_components(own.inverse() * to_pose(other.six_values()));
  return !exceeds_rounding({gap.head<3>().norm(), gap.tail<3>().norm()}, joint, own.translation().norm());
}

void prefer_values(LoadContext& context, Joint& joint, std::span<const double> values, double factor,
                   const xml::Element& joint_place) {
  if (values.empty()) return;
  Mobility stored = joint.mobility;
  for (std::size_t index = 0; index < values.size(); ++index) {
    stored[index].value = values[index] * dof_factor(joint, index, factor);
  }
  if (!same_pose(joint, stored)) {
    context.warn(codes::msim_stale_values, place_in(joint_place, "dof_values"),
                 "dof_values gives another pose than the nodes do; it is ignored");
  } else {
    joint.mobility = std::move(stored);
  }
}

bool exceeds_rounding(const PoseError& error, const Joint& joint, double reach) {
  return !(error.translation <= rounding_tolerance * joint_reach(joint, reach) &&
           error.rotation <= rounding_tolerance * std::numbers::pi);
}

std::string describe_error(const PoseError& error) {
  const auto shown = [](double value) { return value < 1e-12 ? 0 : value; };
  return fmt::format("{:.3g} in length and {:.3g} rad in angle", shown(error.translation),
                     shown(error.rotation));
}

void check_limits(LoadContext& context, const Joint& joint, double Dof::*field, const xml::Element& place) {
  for (std::size_t index = 0; index < joint.mobility.size(); ++index) {
    const Dof& dof = joint.mobility[index];
    const double value = dof.*field;
    const double slack = rounding_tolerance * std::max(1.0, std::abs(value));
    const bool below = value < dof.lower - slack;
    if (!below && !(value > dof.upper + slack)) continue;
    context.warn(
        codes::msim_outside_limits, place,
        fmt::format("{} is {} {:.6g}, {} limit {:.6g}", to_string(components(joint.mobility.type())[index]),
                    field == &Dof::lock ? "locked at" : "posed at", value,
                    below ? "below its lower" : "above its upper", below ? dof.lower : dof.upper));
  }
}

}  // namespace daekit::scene
