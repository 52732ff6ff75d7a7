#include "mapping/import/kinematics/axis_settings.hpp"

#include <cmath>
#include <numbers>

#include "diagnostics/codes/rules.hpp"
#include "support/text.hpp"

namespace daekit {

double in_axis_units(const KinematicsAxis& axis, double value) {
  if (!std::isfinite(value)) return unset;
  return axis.revolute ? value / 180 * std::numbers::pi : value * axis.conversion.scale;
}

namespace {

void set_axis_limits(LoadContext& context, KinematicsAxis& axis, const xs::type& place, double lower,
                     double upper) {
  if (lower > upper) {
    context.warn(codes::reversed_limits, place, "the lower limit is above the upper one; they are swapped");
    std::swap(lower, upper);
  }
  if (std::isfinite(lower)) axis.lower = in_axis_units(axis, lower);
  if (std::isfinite(upper)) axis.upper = in_axis_units(axis, upper);
}

/// Unset, and a fault to tolerate, unless the element holds or names a number.
template <class Element>
double number_in(LoadContext& context, const KinematicsScene& scene, const Element& element, ScopeId scope) {
  const Meaning written = meaning_of(element, scope);
  const Meaning meaning = scene.scopes.resolve(written);
  if (meaning.kind == Meaning::Kind::number) return meaning.number;
  context.tolerate(codes::unresolved_parameter, element,
                   quote(written.path) + " leads to no value, and is ignored");
  return unset;
}

void apply_axis_info(LoadContext& context, KinematicsScene& scene,
                     const collada::kinematics_axis_info_type& info, ScopeId scope) {
  const auto index = scene.axis_of(scene.scopes.resolve(info.axis(), scope));
  if (!index) {
    return context.tolerate(codes::unresolved_sid, info,
                            quote(info.axis()) + " names no joint axis; its settings are ignored");
  }
  KinematicsAxis& axis = scene.axes[*index];
  if (info.locked()) axis.locked = std::abs(number_in(context, scene, *info.locked(), scope)) > 0;
  if (info.limits() && context.intact(*info.limits())) {
    const double lower = number_in(context, scene, info.limits()->min(), scope);
    const double upper = number_in(context, scene, info.limits()->max(), scope);
    set_axis_limits(context, axis, *info.limits(), lower, upper);
    // One new limit may pass the joint's other one.
    if (axis.lower > axis.upper) (std::isfinite(lower) ? axis.upper : axis.lower) = unset;
  }
}

}  // namespace

std::vector<AxisBinding> read_axis_settings(LoadContext& context, KinematicsScene& scene) {
  for (KinematicsAxis& axis : scene.axes) {
    const auto& limits = axis.element->limits();
    if (!limits) continue;
    set_axis_limits(context, axis, *limits, limits->min() ? +*limits->min() : unset,
                    limits->max() ? +*limits->max() : unset);
  }
  for (const auto& info : scene.axis_infos) apply_axis_info(context, scene, *info.element, info.scope);

  std::vector<AxisBinding> bindings;
  for (const auto& instance : scene.instances) {
    for (const collada::bind_joint_axis_type& binding : instance.element->bind_joint_axis()) {
      const Meaning written = meaning_of(binding.axis(), instance.scope);
      const auto index = scene.axis_of(scene.scopes.resolve(written));
      if (!index) {
        context.tolerate(codes::unresolved_sid, binding.axis(),
                         quote(written.path) + " leads to no joint axis; the binding is ignored");
        continue;
      }
      bindings.push_back(
          {&binding, *index, scene.scopes.resolve(meaning_of(binding.value(), instance.scope))});
      if (!context.intact(binding.value())) continue;
      KinematicsAxis& axis = scene.axes[*index];
      const double value = in_axis_units(axis, number_in(context, scene, binding.value(), instance.scope));
      if (is_set(value)) axis.initial = value;
    }
  }
  return bindings;
}

}  // namespace daekit
