// The numbers and poses in URDF's attributes.
#pragma once

#include "formats/urdf/urdf_source.hpp"

namespace daekit {

enum class UrdfVersion : std::uint8_t { v1_0, v1_1, v1_2, unknown };

[[nodiscard]] UrdfVersion urdf_version(const xml::Element& robot);

/// For messages: "link 'arm'", or "the <origin> of link 'arm'" for an element inside it.
[[nodiscard]] std::string urdf_label(const xml::Element& element);

/// Those of the attributes that the element lacks, joined with "or".
[[nodiscard]] std::string absent_attributes(const xml::Element& element, Names names);

/// Reads the values of one part of a robot, such as a joint or a visual, and reports each that is faulty.
/// A faulty value reads as its default.
class UrdfValues {
 public:
  /// Faults have this severity. Below an error, their messages say that the `part` is left out.
  UrdfValues(const UrdfSource& source, Severity severity, std::string_view part, Reporter& reporter)
      : source_(source), severity_(severity), part_(part), reporter_(reporter) {}

  /// Without a default, the attribute is required.
  double number(const xml::Element& element, std::string_view name, std::optional<double> absent = {});
  Eigen::Vector3d vector(const xml::Element& element, std::string_view name,
                         const std::optional<Eigen::Vector3d>& absent = {});
  /// As `number`, but `unset` for an infinity in any usual spelling.
  double limit(const xml::Element& element, std::string_view name, double absent);
  /// Of the owner's `<origin>`; the identity if it has none.
  Pose origin(const xml::Element& owner);
  /// Of a `<color>`.
  Eigen::Vector4d rgba(const xml::Element& colour);

  /// `fault` follows the element's label: "has no <geometry>".
  void refuse(const xml::Element& element, std::string_view fault, std::string hint = {});
  /// Whether no fault has been found.
  [[nodiscard]] bool sound() const { return sound_; }

 private:
  /// False, and `values` stay, unless the attribute holds that many finite numbers.
  bool read(const xml::Element& element, std::string_view name, std::span<double> values, bool required);
  Eigen::Quaterniond rotation(const xml::Element& origin);

  const UrdfSource& source_;
  Severity severity_;
  std::string_view part_;
  Reporter& reporter_;
  bool sound_ = true;
};

}  // namespace daekit
