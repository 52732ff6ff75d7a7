// The parts of an MJCF file while it is being made.
#pragma once

#include "formats/common/output.hpp"
#include "formats/common/wording.hpp"
#include "formats/robots/spelling.hpp"

namespace daekit {

struct MjcfBody {
  std::string name;                  ///< Escaped.
  std::vector<std::string> lines{};  ///< Of what it holds, but for the bodies of its child links.
  std::vector<double> positions{};   ///< Of the joints in those lines, for the keyframe.
};

/// Each section has one element in each line.
struct MjcfSheet {
  const Linkage& linkage;
  Pose turn;    ///< From the linkage's world to MuJoCo's.
  double size;  ///< Of the whole linkage, in its unit.
  Output& output;
  MjcfBody world{"world"};
  std::vector<MjcfBody> bodies{};  ///< By link.
  UniqueNames body_names{};
  UniqueNames site_names{};
  std::vector<std::string> assets{};
  std::vector<std::string> tendons{};
  std::vector<std::string> equalities{};
  std::vector<std::string> exclusions{};
  std::vector<std::string> actuators{};
  std::vector<double> controls{};  ///< One for each actuator.

  [[nodiscard]] MjcfBody& body(LinkId link) { return link ? bodies[link.index] : world; }
  /// A pose in a link, or in the linkage's world, as it is in the body that stands for that.
  [[nodiscard]] Pose in_body(LinkId link, const Pose& pose) const { return link ? pose : turn * pose; }
  [[nodiscard]] std::string metres(const Eigen::Vector3d& lengths) const {
    return number_list(lengths * linkage.meter);
  }

  /// The attributes `pos` and `quat`, each after a space, unless they are the default.
  [[nodiscard]] std::string placement(const Pose& pose) const {
    const std::array<double, 7> numbers = pose_numbers(pose);
    return (pose.translation().isZero(0) ? "" : " pos=\"" + metres(pose.translation()) + '"') +
           (pose.linear().isIdentity(1e-15) ? ""
                                            : " quat=\"" + number_list(std::span(numbers).subspan(3)) + '"');
  }

  /// Returns its escaped name.
  std::string add_site(MjcfBody& to, const std::string& wanted, const Pose& pose) {
    std::string name = attribute_text(site_names.claim(printable(wanted)));
    to.lines.push_back(fmt::format(R"(<site name="{}"{}/>)", name, placement(pose)));
    return name;
  }

  void approximate(std::string message) const {
    output.report(codes::mjcf_approximation, std::move(message));
  }
};

/// The `<inertial>` of a body that has a mass and an inertia.
[[nodiscard]] std::string mjcf_inertial(const MjcfSheet& sheet, const MassProperties& body);

}  // namespace daekit
