// An MJCF file while it is being made.
#pragma once

#include "formats/common/output.hpp"
#include "formats/common/wording.hpp"
#include "formats/mjcf/mjcf_base.hpp"
#include "formats/robots/attributes.hpp"
#include "linkage/internal/axis_chain.hpp"
#include "xml/build.hpp"

namespace daekit {

struct MjcfBody {
  std::string name;
  xml::Element& element;
};

struct MjcfModel {
  const Linkage& linkage;
  Pose turn;           ///< From the linkage's world to MuJoCo's.
  double size;         ///< Of the whole linkage, in its unit.
  double moving_size;  ///< Likewise of what moves, which a large floor does not change.
  Output& output;

  Poses poses = world_poses(linkage);
  std::vector<bool> moves = moving_links(linkage);  ///< By link.
  std::vector<LinkId> free_roots = free_roots_of(linkage);
  /// Starts the names of the file's classes, which must differ from those of a scene that includes it.
  std::string class_name = printable(output.stem()) + "_daekit";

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
  UniqueNames geom_names{};

  [[nodiscard]] MjcfBody& body(LinkId link) { return link ? bodies[link.index] : world; }
  /// Whether it is the parent joint of a free body.
  [[nodiscard]] bool is_free(JointId joint) const {
    return !linkage.is_closure(joint) && free_roots[linkage.child(joint).index] == linkage.child(joint);
  }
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
  /// Adds a geom of the class for this `role`, "visual" or "collision", and names it after its link and that.
  xml::Element& add_geom(LinkId link, std::string_view role, xml::Attributes attributes, const Pose& pose);
  /// Returns its name.
  std::string add_site(MjcfBody& to, const std::string& wanted, const Pose& pose);

  void approximate(std::string message) const {
    output.report(codes::mjcf_approximation, std::move(message));
  }
};

}  // namespace daekit
