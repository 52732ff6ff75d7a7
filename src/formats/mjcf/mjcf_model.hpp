// An MJCF file while it is being made.
#pragma once

#include "formats/common/output.hpp"
#include "formats/common/wording.hpp"
#include "formats/robots/attributes.hpp"
#include "xml/build.hpp"

namespace daekit {

struct MjcfBody {
  std::string name;
  xml::Element& element;
  std::vector<double> positions{};  ///< Of its own joints and its helper bodies', for the keyframe.
};

struct MjcfModel {
  const Linkage& linkage;
  Pose turn;    ///< From the linkage's world to MuJoCo's.
  double size;  ///< Of the whole linkage, in its unit.
  Output& output;

  xml::Tree tree{};
  xml::Element& root = xml::add_root(tree, "mujoco", {{"model", output.stem()}});
  // The sections, in the file's order.
  xml::Element& compiler = root.add_child("compiler");
  xml::Element& option = root.add_child("option");
  xml::Element& defaults = root.add_child("default");
  xml::Element& assets = root.add_child("asset");
  MjcfBody world{"world", root.add_child("worldbody")};
  xml::Element& contacts = root.add_child("contact");
  xml::Element& tendons = root.add_child("tendon");
  xml::Element& equalities = root.add_child("equality");
  xml::Element& actuators = root.add_child("actuator");

  std::vector<MjcfBody> bodies{};  ///< By link.
  std::vector<double> controls{};  ///< One for each actuator.
  UniqueNames body_names{};
  UniqueNames site_names{};

  [[nodiscard]] MjcfBody& body(LinkId link) { return link ? bodies[link.index] : world; }
  /// A pose in a link, or in the linkage's world, as it is in the body that stands for that.
  [[nodiscard]] Pose in_body(LinkId link, const Pose& pose) const { return link ? pose : turn * pose; }
  [[nodiscard]] std::string metres(const Eigen::Vector3d& lengths) const {
    return number_list(lengths * linkage.meter);
  }

  /// Sets the attributes `pos` and `quat`, unless they are the default. Returns the element.
  xml::Element& place(xml::Element& element, const Pose& pose) const;

  /// A body that is in no other yet. It gets an `<inertial>` if there is a `mass`, which must have an
  /// inertia.
  [[nodiscard]] MjcfBody make_body(std::string name, const std::optional<MassProperties>& mass);
  /// Puts a body after all that the body of `link` holds. `pose` is in that link.
  void nest(MjcfBody& child, LinkId link, const Pose& pose);
  /// Returns its name.
  std::string add_site(MjcfBody& to, const std::string& wanted, const Pose& pose);

  void approximate(std::string message) const {
    output.report(codes::mjcf_approximation, std::move(message));
  }
};

}  // namespace daekit
