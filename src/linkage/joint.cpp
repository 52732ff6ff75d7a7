#include <algorithm>
#include <daekit/linkage/link.hpp>
#include <stdexcept>

#include "linkage/motion.hpp"

namespace daekit {
namespace {

struct JointTypeInfo {
  std::string_view name;
  std::size_t size;
  std::array<Component, 6> components;
};

constexpr std::array<JointTypeInfo, 11> joint_type_table = [] {
  using enum Component;
  return std::array<JointTypeInfo, 11>{{
      {"revolute", 1, {ez}},
      {"prismatic", 1, {tz}},
      {"cylindrical", 2, {tz, ez}},
      {"spherical", 3, {ex, ey, ez}},
      {"planar", 3, {tx, ty, ez}},
      {"cartesian2", 2, {tx, ty}},
      {"cartesian3", 3, {tx, ty, tz}},
      {"pin_slider", 2, {tx, ez}},
      {"point_slider", 4, {tz, ex, ey, ez}},
      {"point_plane", 5, {tx, ty, ex, ey, ez}},
      {"general", 6, {tx, ty, tz, ex, ey, ez}},
  }};
}();

constexpr std::array<std::string_view, 6> component_names{"tx", "ty", "tz", "ex", "ey", "ez"};
constexpr std::array<std::string_view, 3> disposition_names{"simultaneous", "driving", "driven"};

constexpr Dof locked_dof{.lock = 0};
constexpr std::array<Dof, 6> fixed_dofs{locked_dof, locked_dof, locked_dof,
                                        locked_dof, locked_dof, locked_dof};

/// Of the equivalents of an angle, the one within the limits that is nearest 0, or else the one in (-pi, pi].
double preferred_angle(double angle, const Dof& dof) {
  using linkage::full_turn;
  if (angle <= -linkage::pi + 1e-12) angle += full_turn;
  const double lower = dof.lower - 1e-5 * std::max(1.0, std::abs(dof.lower));
  const double upper = dof.upper + 1e-5 * std::max(1.0, std::abs(dof.upper));
  double shifted = angle;
  if (angle < lower) shifted += full_turn * std::ceil((lower - angle) / full_turn);
  if (angle > upper) shifted -= full_turn * std::ceil((angle - upper) / full_turn);
  return shifted < lower || shifted > upper ? angle : shifted;
}

}  // namespace

std::string_view to_string(JointType type) {
  return joint_type_table.at(static_cast<std::size_t>(type)).name;
}

std::string_view to_string(Component component) {
  return component_names.at(static_cast<std::size_t>(component));
}

std::string_view to_string(Disposition disposition) {
  return disposition_names.at(static_cast<std::size_t>(disposition));
}

std::optional<JointType> parse_joint_type(std::string_view name) {
  for (std::size_t k = 0; k < joint_type_table.size(); ++k) {
    if (joint_type_table[k].name == name) return static_cast<JointType>(k);
  }
  return std::nullopt;
}

std::optional<Disposition> parse_disposition(std::string_view name) {
  for (std::size_t k = 0; k < disposition_names.size(); ++k) {
    if (disposition_names[k] == name) return static_cast<Disposition>(k);
  }
  return std::nullopt;
}

std::span<const Component> components(JointType type) {
  const JointTypeInfo& info = joint_type_table.at(static_cast<std::size_t>(type));
  return {info.components.data(), info.size};
}

Mobility::Mobility(JointType type) : dofs_(components(type).size()), type_(type) {}

const Dof* Mobility::begin() const { return dofs_.empty() ? fixed_dofs.data() : dofs_.data(); }

const Dof& Mobility::operator[](std::size_t index) const {
  if (index >= size()) throw std::out_of_range("daekit: the joint has no such DoF");
  return begin()[index];
}

Dof& Mobility::operator[](std::size_t index) {
  if (index >= size()) throw std::out_of_range("daekit: the joint has no such DoF");
  if (dofs_.empty()) dofs_.assign(fixed_dofs.begin(), fixed_dofs.end());
  return dofs_[index];
}

Vector6d Mobility::six_values() const {
  Vector6d values = Vector6d::Zero();
  const Dof* dof = begin();
  for (const Component component : components(type_)) values[static_cast<int>(component)] = (dof++)->value;
  return values;
}

void Mobility::set_six_values(const Vector6d& values) {
  if (dofs_.empty() && values.isZero(0)) return;
  std::size_t k = 0;
  for (const Component component : components(type_))
    (*this)[k++].value = values[static_cast<int>(component)];
}

Joint axis_joint(JointType type, const Pose& parent_from_child, const Eigen::Vector3d& axis) {
  if (type != JointType::revolute && type != JointType::prismatic && type != JointType::cylindrical) {
    throw std::invalid_argument("daekit: only revolute, prismatic and cylindrical joints have one axis");
  }
  const Pose child_from_mobility = z_along(axis);
  Joint joint;
  joint.mobility = type;
  joint.mobility_to_parent = linkage::compose(parent_from_child, child_from_mobility);
  joint.child_to_mobility = child_from_mobility.inverse();
  return joint;
}

Pose child_to_parent(const Joint& joint) {
  Pose frame = joint.mobility_to_parent;
  linkage::Motion{joint.mobility.type(), joint.inverted}.apply(linkage::values_of(joint.mobility).data(),
                                                               frame);
  return linkage::compose(frame, joint.child_to_mobility);
}

MobilityFit fit_mobility(const Joint& joint, const Pose& child_to_parent) {
  Pose middle = linkage::compose(linkage::compose(joint.mobility_to_parent.inverse(), child_to_parent),
                                 joint.child_to_mobility.inverse());
  if (joint.inverted) middle = middle.inverse();
  Vector6d dropped = to_components(middle);

  const std::span<const Component> kept = components(joint.mobility.type());
  MobilityFit fit{Vector6d::Zero(), {}};
  for (const Component component : kept) {
    std::swap(fit.values[static_cast<int>(component)], dropped[static_cast<int>(component)]);
  }
  if (kept.back() == Component::ez && !has_ball(joint.mobility.type())) {
    fit.values[5] = preferred_angle(fit.values[5], joint.mobility[kept.size() - 1]);
  }
  fit.error = {dropped.head<3>().norm(), dropped.tail<3>().norm()};
  return fit;
}

}  // namespace daekit
