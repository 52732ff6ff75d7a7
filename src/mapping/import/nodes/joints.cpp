#include "mapping/import/nodes/joints.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/mapping.hpp"
#include "mapping/import/common/extras.hpp"

namespace daekit::nodes {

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

}  // namespace daekit::nodes
