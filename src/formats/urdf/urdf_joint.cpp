#include "formats/urdf/urdf_joint.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/rules.hpp"
#include "formats/urdf/urdf_values.hpp"

namespace daekit {
namespace {

class UrdfJointReader {
 public:
  UrdfJointReader(const UrdfSource& source, const xml::Element& element, Reporter& reporter)
      : source_(source),
        element_(element),
        type_(element.attribute("type")),
        reporter_(reporter),
        values_(source, Severity::error, "joint", reporter) {}

  std::optional<UrdfJoint> read() {
    UrdfJoint read{joint_at(values_.origin(element_))};
    if (const xml::Element* mimic = urdf_child(element_, "mimic"); mimic && type_ != "fixed")
      read.mimic = {mimic, values_.number(*mimic, "multiplier", 1), values_.number(*mimic, "offset", 0)};
    return values_.sound() ? std::optional(std::move(read)) : std::nullopt;
  }

 private:
  Joint joint_at(const Pose& origin) {
    if (type_ == "floating") return {JointType::general, origin};
    if (type_ == "spherical") return {JointType::spherical, origin};
    if (!is_one_of(type_, {"revolute", "continuous", "prismatic", "planar"})) {
      if (type_ != "fixed")
        values_.refuse(element_, type_.empty() ? "has no type" : "has the unknown type " + quote(type_),
                       "The types are revolute, continuous, prismatic, fixed, planar and floating.");
      return {.mobility_to_parent = origin};
    }
    const std::optional<Eigen::Vector3d> axis = read_axis();
    const Dof dof = type_ == "planar" ? Dof() : read_dof();
    if (!axis) return {.mobility_to_parent = origin};
    Joint joint =
        axis_joint(type_ == "prismatic" ? JointType::prismatic : JointType::revolute, origin, *axis);
    if (type_ == "planar") {
      joint.mobility = JointType::planar;
    } else {
      joint.mobility[0] = dof;
    }
    return joint;
  }

  std::optional<Eigen::Vector3d> read_axis() {
    const xml::Element* axis = urdf_child(element_, "axis");
    if (!axis) return Eigen::Vector3d::UnitX();
    if (axis->find_attribute("xyz")) {
      Eigen::Vector3d direction = values_.vector(*axis, "xyz", Eigen::Vector3d::UnitX());
      if (std::isnormal(direction.squaredNorm())) return direction;
    }
    reporter_.add(codes::zero_axis, *axis, urdf_label(*axis) + " has no direction; the joint is fixed");
    return std::nullopt;
  }

  Dof read_dof() {
    Dof dof;
    if (const xml::Element* limit = urdf_child(element_, "limit")) {
      read_limits(*limit, dof);
    } else if (type_ != "continuous") {
      values_.refuse(element_, fmt::format("is {}, and has no limits", type_),
                     "Give it a <limit>. A joint that turns without end has the type continuous.");
    }
    if (const xml::Element* dynamics = urdf_child(element_, "dynamics")) {
      dof.damping = values_.number(*dynamics, "damping", 0);
      dof.friction = values_.number(*dynamics, "friction", 0);
    }
    return dof;
  }

  /// URDF 1.2 requires the range, where earlier versions require the effort and the velocity.
  void read_limits(const xml::Element& limit, Dof& dof) {
    const bool needs_range = urdf_version(source_.robot) == UrdfVersion::v1_2;
    if (const std::string absent = absent_attributes(limit, "effort velocity");
        !absent.empty() && !needs_range)
      reporter_.add(source_.policy.of_clear_intent, codes::invalid_urdf, limit,
                    fmt::format("{} has no {}; there is no such limit", urdf_label(limit), absent));
    dof.effort_limit = values_.limit(limit, "effort", unset);
    dof.velocity_limit = values_.limit(limit, "velocity", unset);
    const double lower = values_.limit(limit, "lower", 0);
    const double upper = values_.limit(limit, "upper", 0);
    if (type_ == "continuous") return;
    if (const std::string absent = absent_attributes(limit, "lower upper"); !absent.empty() && needs_range)
      values_.refuse(limit, fmt::format("has no {}, which URDF 1.2 requires", absent));
    dof.lower = lower;
    dof.upper = upper;
    if (values_.sound() && lower > upper) {
      std::swap(dof.lower, dof.upper);
      reporter_.add(codes::reversed_limits, limit,
                    fmt::format("the lower limit of {} is above the upper one; they are swapped",
                                urdf_label(element_)));
    }
  }

  const UrdfSource& source_;
  const xml::Element& element_;
  std::string_view type_;
  Reporter& reporter_;
  UrdfValues values_;
};

}  // namespace

std::optional<UrdfJoint> read_urdf_joint(const UrdfSource& source, const xml::Element& element,
                                         Reporter& reporter) {
  return UrdfJointReader(source, element, reporter).read();
}

}  // namespace daekit
