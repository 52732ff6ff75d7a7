// Which nodes an export has, and what they are called.
#pragma once

#include "mapping/export/context.hpp"

namespace daekit::exporting {

/// Whether a node without an MSim extra loads as this link, if it lies in that of the link's carrier.
[[nodiscard]] bool is_plain(const Linkage& linkage, LinkId link);

/// Whether the nodes alone say all: the linkage is one tree of plain links.
[[nodiscard]] bool needs_no_extras(const Linkage& linkage);

struct PlannedNode {
  std::string id;
  std::string sid;        ///< A joint has one, and no two nodes have the same.
  LinkId root_joint;      ///< The outermost joint that is this node or holds it.
  bool is_joint = false;  ///< Its type is `JOINT`.
  bool is_leaf = true;    ///< It carries no link, subframe, camera or light.
};

class NodePlan {
 public:
  /// `links` is `depth_first(root)`. With kinematics, paths lead to every node.
  NodePlan(ExportContext& context, const Scene& scene, LinkId root, std::span<const LinkId> links,
           bool with_kinematics);

  [[nodiscard]] const PlannedNode& operator[](LinkId link) const { return nodes_[link.index]; }

  /// What the `<visual_scene>` stands for.
  enum class Top : std::uint8_t {
    root,  ///< The first link, which has no node.
    skip,  ///< Nothing: the node of the first link holds all else.
    world,
  };
  [[nodiscard]] Top top() const { return top_; }
  [[nodiscard]] const std::string& scene_id() const { return scene_id_; }
  /// The visual scene that was loaded; may be null.
  [[nodiscard]] const SourceElementPtr& scene_source() const { return scene_source_; }
  /// The node that a link was loaded from; may be null.
  [[nodiscard]] SourceElementPtr source_of(LinkId link) const;

 private:
  void find_joints(std::span<const LinkId> links);
  [[nodiscard]] bool needs_world(std::span<const LinkId> links, bool with_kinematics) const;
  [[nodiscard]] bool fits_visual_scene(LinkId root) const;
  void choose_sids(std::span<const LinkId> links);

  const Scene& scene_;
  std::vector<PlannedNode> nodes_;  ///< By link.
  LinkId scene_link_;               ///< The first link, if it was loaded from a visual scene.
  SourceElementPtr scene_source_;
  std::string scene_id_;
  Top top_ = Top::skip;
};

}  // namespace daekit::exporting
