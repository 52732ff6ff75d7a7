// Joints and the mathematics of their mobility.
#pragma once

#include <daekit/api.hpp>
#include <daekit/linkage/basics.hpp>
#include <optional>
#include <span>
#include <vector>

namespace daekit {

/// Each type frees a subset of the components `tx ty tz ex ey ez`, and its DoF come in that order.
enum class JointType : std::uint8_t {
  revolute,      ///< ez
  prismatic,     ///< tz
  cylindrical,   ///< tz ez
  spherical,     ///< ex ey ez
  planar,        ///< tx ty ez
  cartesian2,    ///< tx ty
  cartesian3,    ///< tx ty tz
  pin_slider,    ///< tx ez
  point_slider,  ///< tz ex ey ez
  point_plane,   ///< tx ty ex ey ez
  general,       ///< all six
};

/// A position in the six numbers of `to_pose`.
enum class Component : std::uint8_t { tx, ty, tz, ex, ey, ez };

[[nodiscard]] DAEKIT_API std::string_view to_string(JointType type);
[[nodiscard]] DAEKIT_API std::string_view to_string(Component component);
/// The inverse of `to_string`. Returns `nullopt` if no type has this name.
///
///     const JointType type = parse_joint_type("pin_slider").value_or(JointType::general);
[[nodiscard]] DAEKIT_API std::optional<JointType> parse_joint_type(std::string_view name);
/// The component that each DoF of the type moves.
///
///     for (const Component component : components(JointType::planar)) std::cout << to_string(component);
[[nodiscard]] DAEKIT_API std::span<const Component> components(JointType type);
[[nodiscard]] constexpr bool is_angle(Component component) { return component >= Component::ex; }

/// One degree of freedom. Limits, locks and goals bind the solver only: nothing clamps `value`.
struct Dof {
  double value = 0;
  double lower = unset;
  double upper = unset;
  double target = unset;
  double posture = unset;
  double lock = unset;   ///< The value at which the solver holds it.
  double stiffness = 0;  ///< With `rest`, meaningful unless the joint's `springs` is `none`.
  double rest = 0;
  double effort_limit = unset;    ///< In newtons, or newton metres.
  double velocity_limit = unset;  ///< In the units of `value`, per second.
  double damping = 0;             ///< The effort against a speed of one metre, or radian, per second.
  double friction = 0;            ///< The effort against any motion.
};

/// A joint type with one Dof for each of its components.
///
///     Mobility screw(JointType::cylindrical);
///     screw[0].upper = 0.2;  // tz
///     screw[1].value = 1.5;  // ez
class DAEKIT_API Mobility {
 public:
  /// A general joint with all six DoF locked at 0. It takes no heap memory until it is edited.
  Mobility() = default;
  /// Free and unlimited DoF at 0.
  Mobility(JointType type);

  [[nodiscard]] JointType type() const { return type_; }
  [[nodiscard]] std::size_t size() const { return dofs_.empty() ? 6 : dofs_.size(); }
  /// Throw std::out_of_range unless `index < size()`.
  [[nodiscard]] const Dof& operator[](std::size_t index) const;
  [[nodiscard]] Dof& operator[](std::size_t index);
  [[nodiscard]] const Dof* begin() const;
  [[nodiscard]] const Dof* end() const { return begin() + size(); }

  /// The values spread over `tx ty tz ex ey ez`, with 0 for the components that the type lacks.
  [[nodiscard]] Vector6d six_values() const;
  /// Takes the type's components from six numbers and ignores the rest.
  void set_six_values(const Vector6d& values);

 private:
  std::vector<Dof> dofs_;
  JointType type_ = JointType::general;
};

/// Whether a joint has stiffness properties, and whether the solver heeds them.
enum class Springs : std::uint8_t { none, enabled, disabled };

/// A tree joint or a closure: `child_to_parent = mobility_to_parent * mobility(q) * child_to_mobility`.
/// Its name and its two links are kept by the Linkage. The default joint is fixed.
struct Joint {
  Mobility mobility;
  Pose mobility_to_parent = Pose::Identity();
  Pose child_to_mobility = Pose::Identity();
  std::string parent_subframe;  ///< If not empty, the subframe whose pose `mobility_to_parent` is.
  std::string child_subframe;   ///< If not empty, the subframe whose inverse pose `child_to_mobility` is.
  bool inverted = false;        ///< Makes the middle factor `mobility(q)^-1`.
  bool positioning_transforms_locked = false;  ///< A hint for editors.
  Springs springs = Springs::none;
  Flags flags;
  int soft_goal_priority = 0;   ///< Targets of higher priority are met first.
  double soft_goal_weight = 1;  ///< Weighs the squared errors of targets within one priority.
  Properties properties;
  SourceElementPtr source_element{};  ///< Of a closure.
};

/// A revolute, prismatic or cylindrical joint whose child lies at `parent_from_child` when its values are 0,
/// and that moves about or along `axis` of that frame. Throws std::invalid_argument for any other type, and
/// for an axis that is zero or not finite.
///
///     const Joint knee = axis_joint(JointType::revolute, Pose(Eigen::Translation3d(0, 0, -0.4)), {0, 1, 0});
[[nodiscard]] DAEKIT_API Joint axis_joint(JointType type, const Pose& parent_from_child,
                                          const Eigen::Vector3d& axis);

/// The joint's transform at its current values.
///
///     const Pose upper_from_lower = child_to_parent(linkage[linkage.find_joint("elbow")]);
[[nodiscard]] DAEKIT_API Pose child_to_parent(const Joint& joint);

/// A distance and an angle by which something is off.
struct PoseError {
  double translation = 0;
  double rotation = 0;
};

struct MobilityFit {
  Vector6d values;  ///< For `Mobility::set_six_values`; 0 in the components that the type lacks.
  PoseError error;  ///< The lengths of what those components held.
};

/// Solves the joint's equation for its values, whatever they are now. Where `ez` is the only angle, it is the
/// equivalent within the limits (1e-5 allowed) that is nearest 0, or else the one in (-pi, pi]. For a pose
/// that the joint cannot take, `error` says by how much it is missed.
///
///     Joint& elbow = linkage[linkage.find_joint("elbow")];
///     const MobilityFit fit = fit_mobility(elbow, Pose::Identity());
///     if (fit.error.translation < 1e-9) elbow.mobility.set_six_values(fit.values);
[[nodiscard]] DAEKIT_API MobilityFit fit_mobility(const Joint& joint, const Pose& child_to_parent);

}  // namespace daekit
