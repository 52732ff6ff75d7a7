#include "mapping/import/physics/constraints.hpp"

#include <fmt/format.h>

#include <numbers>

#include "mapping/common/physics.hpp"

namespace daekit {
namespace {

/// In the order of `tx ty tz ex ey ez`.
using SixDofs = std::array<Dof, 6>;

/// COLLADA's default is no motion. Bullet frees an axis by a lower limit above the upper one.
template <class Limits, class Spring>
void read_three(const Limits& limits, const Spring& spring, double factor, double spring_unit,
                std::span<Dof> dofs) {
  const auto number = [](const auto& given, double otherwise) {
    return given && std::isfinite(+*given) ? +*given : otherwise;
  };
  for (std::size_t k = 0; k < 3; ++k) {
    const auto bound = [&](const auto& given) {
      return given && given->size() == 3 ? (*given)[k] * factor : 0;
    };
    const double lower = limits ? bound(limits->min()) : 0;
    const double upper = limits ? bound(limits->max()) : 0;
    if (lower == upper && std::isfinite(lower)) dofs[k].lock = lower;
    if (lower < upper && std::isfinite(lower)) dofs[k].lower = lower;
    if (lower < upper && std::isfinite(upper)) dofs[k].upper = upper;
    if (!spring) continue;
    dofs[k].stiffness = std::max(0.0, number(spring->stiffness(), 1)) * spring_unit;
    dofs[k].damping = number(spring->damping(), 0) * spring_unit;
    dofs[k].rest = number(spring->target_value(), 0) * factor;
  }
}

/// Whether the type frees just those that are not locked at 0.
bool frees_just(JointType type, const SixDofs& dofs) {
  std::array<bool, 6> is_free{};
  for (const Component component : components(type)) is_free.at(static_cast<std::size_t>(component)) = true;
  return std::equal(dofs.begin(), dofs.end(), is_free.begin(),
                    [](const Dof& dof, bool free) { return free == (dof.lock != 0); });
}

/// Whether daekit 0.1.0 wrote the constraint, with an angular spring.
bool has_spring_in_si_units(const collada::rigid_constraint_type& element) {
  const auto& spring = element.technique_common().spring();
  if (!spring || !spring->angular() || !spring->angular()->stiffness()) return false;
  const auto names_own_body = [](const auto& attachment) {
    return text_or_empty(attachment.rigid_body())
        .starts_with(fmt::format("{}/{}", own_physics_model, own_body_prefix));
  };
  return !spring->angular()->stiffness()->sid() &&
         std::string_view(element.sid()).starts_with("constraint-") &&
         (names_own_body(element.attachment()) || names_own_body(element.ref_attachment()));
}

}  // namespace

Joint joint_of_constraint(const collada::rigid_constraint_type& element, const Pose& parent_from_reference,
                          const Pose& child_from_attachment, double scale, double meter) {
  const collada::rigid_constraint_technique_common& constraint = element.technique_common();
  const auto limits =
      constraint.limits() ? *constraint.limits() : collada::rigid_constraint_technique_common_limits();
  const auto spring =
      constraint.spring() ? *constraint.spring() : collada::rigid_constraint_technique_common_spring();
  SixDofs dofs;
  read_three(limits.linear(), spring.linear(), scale, 1, std::span(dofs).first(3));
  read_three(limits.swing_cone_and_twist(), spring.angular(), std::numbers::pi / 180,
             has_spring_in_si_units(element) ? 1 : angular_spring_unit(meter), std::span(dofs).last(3));

  // Each type has its axes in fixed places, so the frames' axes take turns. After three, they are back.
  Pose turn = Pose::Identity();
  JointType type = JointType::general;
  for (int turns = 0; turns < 3 && type == JointType::general; ++turns) {
    for (int k = 0; k < static_cast<int>(JointType::general); ++k) {
      if (frees_just(static_cast<JointType>(k), dofs)) type = static_cast<JointType>(k);
    }
    if (type != JointType::general) break;
    std::rotate(dofs.begin(), dofs.begin() + 1, dofs.begin() + 3);
    std::rotate(dofs.begin() + 3, dofs.begin() + 4, dofs.end());
    turn.linear() = turn.linear()(Eigen::all, {1, 2, 0}).eval();
  }
  Joint joint{type, parent_from_reference * turn, (child_from_attachment * turn).inverse()};
  for (std::size_t k = 0; k < joint.mobility.size(); ++k) {
    const Dof& dof = joint.mobility[k] = dofs.at(static_cast<std::size_t>(components(type)[k]));
    if (dof.stiffness > 0 && !is_set(dof.lock)) joint.springs = Springs::enabled;
  }
  return joint;
}

}  // namespace daekit
