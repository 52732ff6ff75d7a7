// A linkage as a COLLADA kinematics model, bound to the nodes of the visual scene.
#pragma once

#include <daekit/scene/scene.hpp>

#include "linkage/internal/axis_chain.hpp"
#include "mapping/export/libraries.hpp"
#include "support/unique_names.hpp"

namespace daekit::exporting {

/// Each `<link>` is inside its parent's, two levels down, and daekit reads a thousand levels.
inline constexpr std::size_t most_nested_links = 450;

/// Those of the models and scenes of kinematics and physics.
inline constexpr std::array<std::string_view, 4> kinematics_ids{"model", "kinematics", "physics-model",
                                                                "physics"};

/// Each joint of the model has one axis, as three.js needs, so a joint with more becomes a chain.
class KinematicsWriter {
 public:
  /// The linkage must outlive the writer.
  explicit KinematicsWriter(const Linkage& linkage);

  /// Unique, as three.js finds a node by its name, and daekit a fixed link.
  [[nodiscard]] const std::string& name_of(LinkId link) const { return links_[link.index]; }
  [[nodiscard]] std::string claim_name(const std::string& wanted) { return link_names_.claim(wanted); }
  /// Whether the joint has an axis that can move.
  [[nodiscard]] bool moves(JointId joint) const { return joint && !chains_[joint.index].axes.empty(); }
  /// Gives the node of a joint's child, or of a closure, the joint's transforms. The node must have its id.
  void add_transforms(JointId joint, collada::node_type& node);
  /// Call it last. `root_node` is the id of the node of the first root.
  void write(collada::COLLADA& root, const std::string& root_node);

 private:
  struct Axis {
    AxisStep step;
    std::string name;
    std::string sid;
    std::string target{};  ///< The path of its transform.
  };
  struct Chain {
    std::vector<Axis> axes;
    Pose tail = Pose::Identity();
  };

  [[nodiscard]] std::string claim_sid(const std::string& name);
  /// Adds the `<joint>`, and returns its path. Without an axis, it stands in for a fixed joint.
  std::string add_joint(const std::string& name, const Axis* axis);
  collada::link_type& attach(collada::link_type& parent, const std::string& joint, const Pose& origin,
                             const std::string& name);
  /// Adds the links between the axes of a chain. Returns the last, and the joint and origin that lead on from
  /// it.
  struct LastAxis {
    collada::link_type* link;
    std::string joint;
    Pose origin;
  };
  LastAxis add_leading_axes(collada::link_type& parent, const std::string& name, const Chain& chain);
  void add_links();
  void add_formulas();
  void add_scene(collada::COLLADA& root, const std::string& root_node) const;

  const Linkage& linkage_;
  UniqueNames link_names_;
  UniqueNames joint_names_;
  UniqueNames sids_;
  std::vector<std::string> links_;
  std::vector<std::string> joints_;
  std::vector<Chain> chains_;  ///< By joint.
  std::unique_ptr<collada::kinematics_model_technique_type> model_;
};

}  // namespace daekit::exporting
