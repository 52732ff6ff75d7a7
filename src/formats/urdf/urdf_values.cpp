#include "formats/urdf/urdf_values.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/formats.hpp"
#include "support/finite.hpp"
#include "support/numbers.hpp"

namespace daekit {

UrdfVersion urdf_version(const xml::Element& robot) {
  const std::string_view version = trim(robot.find_attribute("version").value_or("1.0"));
  if (version == "1.0") return UrdfVersion::v1_0;
  if (version == "1.1") return UrdfVersion::v1_1;
  return version == "1.2" ? UrdfVersion::v1_2 : UrdfVersion::unknown;
}

std::string urdf_label(const xml::Element& element) {
  const xml::Element* owner = &element;
  while (owner->parent() && owner->parent()->parent()) owner = owner->parent();
  std::string tag = fmt::format("the <{}>", element.name());
  if (owner->attribute("name").empty()) return tag;
  const std::string named = fmt::format("{} {}", owner->name(), quote(owner->attribute("name")));
  return owner == &element ? named : fmt::format("{} of {}", tag, named);
}

std::string absent_attributes(const xml::Element& element, Names names) {
  std::vector<std::string_view> absent = split_words(names);
  std::erase_if(absent, [&](std::string_view name) { return element.find_attribute(name).has_value(); });
  return fmt::format("{}", fmt::join(absent, " or "));
}

void UrdfValues::refuse(const xml::Element& element, std::string_view fault, std::string hint) {
  sound_ = false;
  std::string message = fmt::format("{} {}", urdf_label(element), fault);
  if (severity_ != Severity::error) message += fmt::format("; the {} is left out", part_);
  reporter_.add(severity_, codes::invalid_urdf, element, std::move(message), std::move(hint));
}

bool UrdfValues::read(const xml::Element& element, std::string_view name, std::span<double> values,
                      bool required) {
  const std::optional<std::string_view> text = element.find_attribute(name);
  if (!text) {
    if (required) refuse(element, fmt::format("has no {}", name));
    return false;
  }
  std::vector<double> numbers;
  if (parse_numbers(*text, numbers) && numbers.size() == values.size() && all_finite(numbers)) {
    std::copy(numbers.begin(), numbers.end(), values.begin());
    return true;
  }
  refuse(element,
         fmt::format("has {}={}, which is not {}", name, quote(*text),
                     values.size() == 1 ? "a finite number" : counted(values.size(), "finite number")),
         "Write plain numbers in SI units, with a decimal point, and with only spaces between them.");
  return false;
}

double UrdfValues::number(const xml::Element& element, std::string_view name, std::optional<double> absent) {
  double value = absent.value_or(0);
  read(element, name, {&value, 1}, !absent);
  return value;
}

Eigen::Vector3d UrdfValues::vector(const xml::Element& element, std::string_view name,
                                   const std::optional<Eigen::Vector3d>& absent) {
  Eigen::Vector3d value = absent.value_or(Eigen::Vector3d::Zero());
  read(element, name, {value.data(), 3}, !absent);
  return value;
}

double UrdfValues::limit(const xml::Element& element, std::string_view name, double absent) {
  const std::string text = ascii_lower(trim(element.attribute(name)));
  return is_one_of(text, {"inf", "+inf", "-inf", "infinity", "+infinity", "-infinity"})
             ? unset
             : number(element, name, absent);
}

Eigen::Quaterniond UrdfValues::rotation(const xml::Element& origin) {
  const Eigen::Vector3d angles = vector(origin, "rpy", Eigen::Vector3d::Zero());
  Eigen::Quaterniond turn = Eigen::AngleAxisd(angles.z(), Eigen::Vector3d::UnitZ()) *
                            Eigen::AngleAxisd(angles.y(), Eigen::Vector3d::UnitY()) *
                            Eigen::AngleAxisd(angles.x(), Eigen::Vector3d::UnitX());
  if (!origin.find_attribute("quat_xyzw")) return turn;
  const bool has_angles = origin.find_attribute("rpy").has_value();
  if (urdf_version(source_.robot) == UrdfVersion::v1_0) {
    reporter_.add(source_.policy.of_clear_intent, codes::invalid_urdf, origin,
                  fmt::format("{} has quat_xyzw, which URDF 1.0 lacks; {}", urdf_label(origin),
                              has_angles ? "its rpy is used" : "it is used here, but ROS ignores it"),
                  "Give the <robot> version=\"1.1\", and each <origin> either rpy or quat_xyzw.");
    if (has_angles) return turn;
  }
  if (has_angles) {
    refuse(origin, "has both rpy and quat_xyzw", "Keep one of the two.");
  } else if (read(origin, "quat_xyzw", {turn.coeffs().data(), 4}, true) &&
             !std::isnormal(turn.squaredNorm())) {
    refuse(origin, "has a quat_xyzw that is no rotation", "Give it a length of 1, as 0 0 0 1 has.");
    turn.setIdentity();
  }
  return turn;
}

Pose UrdfValues::origin(const xml::Element& owner) {
  const xml::Element* element = urdf_child(owner, "origin");
  if (!element) return Pose::Identity();
  const Eigen::Translation3d offset(vector(*element, "xyz", Eigen::Vector3d::Zero()));
  return offset * rotation(*element).normalized();
}

Eigen::Vector4d UrdfValues::rgba(const xml::Element& colour) {
  Eigen::Vector4d value = default_material()->diffuse;
  if (read(colour, "rgba", {value.data(), 4}, false) && (value.minCoeff() < 0 || value.maxCoeff() > 1)) {
    refuse(colour, fmt::format("has rgba={}, which is outside 0 to 1", quote(colour.attribute("rgba"))),
           "Divide values from 0 to 255 by 255.");
    return default_material()->diffuse;
  }
  return value;
}

}  // namespace daekit
