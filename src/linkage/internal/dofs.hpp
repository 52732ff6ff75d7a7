// Small questions about the DoF of a linkage.
#pragma once

#include <daekit/linkage/model.hpp>
#include <utility>

namespace daekit {

/// Whether the type's last three DoF are a rotation vector.
[[nodiscard]] constexpr bool has_ball(JointType type) {
  return type == JointType::spherical || type == JointType::point_slider || type == JointType::point_plane ||
         type == JointType::general;
}

[[nodiscard]] inline Component component_of(const Linkage& linkage, DofId dof) {
  return components(linkage[dof.joint].mobility.type())[dof.index];
}

[[nodiscard]] inline bool is_angle(const Linkage& linkage, DofId dof) {
  return is_angle(component_of(linkage, dof));
}

/// The factor from the DoF's value to radians or metres.
[[nodiscard]] inline double si_factor(const Linkage& linkage, DofId dof) {
  return is_angle(linkage, dof) ? 1 : linkage.meter;
}

/// 0 unless the joint's springs are enabled.
[[nodiscard]] inline double stiffness_of(const Linkage& linkage, DofId dof) {
  return linkage[dof.joint].springs == Springs::enabled ? linkage[dof].stiffness : 0;
}

/// Whether the DoF is locked and follows no formula.
[[nodiscard]] inline bool is_held(const Linkage& linkage, DofId dof) {
  return is_set(linkage[dof].lock) && linkage.coupling(dof) == nullptr;
}

/// Whether every DoF of the joint is held.
[[nodiscard]] inline bool is_fixed(const Linkage& linkage, JointId joint) {
  for (DofId dof{joint}; dof.index < linkage[joint].mobility.size(); ++dof.index) {
    if (!is_held(linkage, dof)) return false;
  }
  return true;
}

/// Whether the joint is fixed and general, as that of a plain scene node is.
[[nodiscard]] inline bool is_weld(const Linkage& linkage, JointId joint) {
  return linkage[joint].mobility.type() == JointType::general && is_fixed(linkage, joint);
}

/// Whether it has six DoF, and no lock or limit.
[[nodiscard]] inline bool is_afloat(const Mobility& mobility) {
  const auto is_open = [](const Dof& dof) {
    return !is_set(dof.lock) && !is_set(dof.lower) && !is_set(dof.upper);
  };
  return mobility.size() == 6 && std::all_of(mobility.begin(), mobility.end(), is_open);
}

/// Calls `visit(dof)` for each DoF of each joint, in the order of `all_values`.
template <class Visit>
void for_each_dof(const Linkage& linkage, Visit visit) {
  for (const JointId joint : linkage.joints()) {
    for (DofId dof{joint}; dof.index < linkage[joint].mobility.size(); ++dof.index) visit(dof);
  }
}

/// The formula with `replace(dof)` in the place of each DoF. Throws std::bad_optional_access if it grows past
/// the limits of an Expression.
template <class Replace>
[[nodiscard]] Expression with_inputs(const Expression& formula, const Replace& replace) {
  if (formula.op() == Operator::constant) return formula;
  if (formula.op() == Operator::dof) return replace(formula.dof());
  std::vector<Expression> operands;
  for (const Expression& operand : formula.operands()) operands.push_back(with_inputs(operand, replace));
  return Expression::apply(formula.op(), std::move(operands)).value();
}

/// `outer`, with `inner` in the place of its input.
[[nodiscard]] inline LinearForm composed(const LinearForm& outer, const LinearForm& inner) {
  return {inner.input, outer.multiplier * inner.multiplier, outer.multiplier * inner.offset + outer.offset};
}

/// For a solve that only meets limits, locks and closures.
[[nodiscard]] inline Linkage without_goals(Linkage linkage) {
  for_each_dof(linkage, [&](DofId dof) {
    const Dof& now = std::as_const(linkage)[dof];
    if (is_set(now.target) || is_set(now.posture)) linkage[dof].target = linkage[dof].posture = unset;
    linkage[dof.joint].springs = Springs::none;
  });
  return linkage;
}

/// `joint_name`, and for a joint with several DoF the component too: `hip.ex`.
[[nodiscard]] inline std::string dof_name(const Linkage& linkage, DofId dof, std::string joint_name) {
  if (linkage[dof.joint].mobility.size() > 1)
    joint_name.append(".").append(to_string(component_of(linkage, dof)));
  return joint_name;
}

}  // namespace daekit
