// The instanced kinematics scenes, with every instance expanded.
#pragma once

#include <daekit/bindings/collada.hpp>
#include <daekit/linkage/model.hpp>
#include <optional>

#include "mapping/import/common/context.hpp"
#include "mapping/import/kinematics/scopes.hpp"

namespace daekit {

struct KinematicsModel {
  const collada::kinematics_model_type* element;
  ScopeId scope;
  Convention convention;
  std::vector<LinkId> roots;  ///< At least one, once it is built.
  /// The links of its `<link>` elements by their `name`. Null for a name that several have.
  std::unordered_map<std::string_view, LinkId> links_by_name;
};

struct KinematicsJoint {
  const collada::joint_type* element;
  std::string_view name;
  std::size_t model;
  std::size_t first_axis;
  std::size_t axes;
};

struct KinematicsAxis {
  const collada::axis_constraint_type* element;
  bool revolute;
  std::size_t joint;
  Conversion conversion;  ///< From its joint's unit and up axis to the linkage's.
  double lower = unset;   ///< These three are in radians or lengths.
  double upper = unset;
  double initial = 0;
  bool locked = false;
  JointId built;  ///< Null until an attachment or a formula uses it.

  /// What a formula's value for the axis is multiplied by.
  [[nodiscard]] double formula_factor() const { return revolute ? 1 : conversion.scale; }
};

/// An element, and the instance in which its references are resolved.
template <class Element>
struct Scoped {
  const Element* element;
  ScopeId scope;
};

struct KinematicsFormula {
  const collada::formula_type* element;
  const collada::instance_formula_type* instance;  ///< Null for an inline formula.
  ScopeId scope;
  std::string_view axis;  ///< Of the `<axis_info>` that holds it, if one does.
};

struct KinematicsScene {
  Scopes scopes;
  std::vector<Scoped<collada::instance_kinematics_scene_type>> instances;
  std::vector<KinematicsModel> models;
  std::vector<KinematicsJoint> joints;
  std::vector<KinematicsAxis> axes;
  std::vector<Scoped<collada::kinematics_axis_info_type>> axis_infos;
  std::vector<KinematicsFormula> formulas;

  /// The axis that something means. A joint means its first.
  [[nodiscard]] std::optional<std::size_t> axis_of(const Meaning& meaning) const;
};

/// Empty, after an error, if the scenes hold no model or more than the options allow.
[[nodiscard]] std::optional<KinematicsScene> expand_kinematics(LoadContext& context);

/// The value of a `<newparam>`, `<setparam>` or `<bind>`, or of any element that holds a value or a
/// `<param>`.
template <class Element>
[[nodiscard]] Meaning meaning_of(const Element& element, ScopeId scope) {
  const auto number = [&](double value) {
    return Meaning{.kind = Meaning::Kind::number, .number = value, .scope = scope, .holder = &element};
  };
  const auto reference = [&](const std::string& path) {
    return Meaning{.kind = Meaning::Kind::reference, .path = path, .scope = scope};
  };
  if constexpr (requires { element.float_(); }) {
    if (element.float_()) return number(*element.float_());
  }
  if constexpr (requires { element.int_(); }) {
    if (element.int_()) return number(static_cast<double>(+*element.int_()));
  }
  if constexpr (requires { element.bool_(); }) {
    if (element.bool_()) return number(*element.bool_() ? 1 : 0);
  }
  if constexpr (requires { element.SIDREF(); }) {
    if (element.SIDREF()) return reference(*element.SIDREF());
  }
  if constexpr (requires { element.connect_param(); }) {
    if (element.connect_param()) return reference(element.connect_param()->ref());
  } else if constexpr (requires { element.param()->ref(); }) {
    if (element.param()) return reference(element.param()->ref());
  } else if constexpr (requires { element.param(); }) {
    if (element.param()) return reference(*element.param());
  }
  return {};
}

[[nodiscard]] inline std::string_view first_not_empty(std::initializer_list<std::string_view> texts) {
  for (const std::string_view text : texts) {
    if (!text.empty()) return text;
  }
  return {};
}

}  // namespace daekit
