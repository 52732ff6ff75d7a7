#include <fmt/format.h>

#include <daekit/mapping/export.hpp>

#include "mapping/export/extras.hpp"
#include "mapping/export/libraries.hpp"

namespace daekit::exporting {
namespace {

/// With the deepest coupling inside the deepest node, a document stays under the 256 levels of common
/// parsers.
constexpr std::size_t max_nested_nodes = 100;

using Nodes = xsd::cxx::tree::sequence<collada::node_type>;

collada::node_type& add_node(Nodes& siblings, const std::string& name, const Pose& pose) {
  siblings.push_back(std::make_unique<collada::node_type>());
  collada::node_type& node = siblings.back();
  node.name(xml_safe(name));
  if (!pose.matrix().isIdentity(0)) {
    auto matrix = std::make_unique<collada::matrix_type>();
    // Row by row; adding 0 turns -0 into 0.
    for (int index = 0; index < 16; ++index) matrix->push_back(pose.matrix()(index / 4, index % 4) + 0.0);
    node.matrix().push_back(std::move(matrix));
  }
  return node;
}

void write_units(const Linkage& linkage, collada::asset_type& asset) {
  constexpr std::pair<double, const char*> names[] = {
      {1, "meter"}, {0.01, "centimeter"}, {0.001, "millimeter"}, {0.0254, "inch"}, {0.3048, "foot"}};
  collada::asset_unit unit;
  unit.meter(linkage.meter);
  unit.name("unit");
  for (const auto& [meter, name] : names) {
    if (linkage.meter == meter) unit.name(name);
  }
  asset.unit(unit);
  asset.up_axis(std::string(to_string(linkage.up_axis)));
}

class SceneWriter {
 public:
  SceneWriter(const Linkage& linkage, LinkId root, Document& document)
      : linkage_(linkage),
        whole_(!root),
        links_(linkage.depth_first(root)),
        extras_(linkage, root, links_),
        meshes_(document, linkage, links_),
        root_(document.edit()),
        written_(linkage.links().size()) {}

  void write() {
    if (links_.empty()) return;
    auto& scenes = only_library(root_.library_visual_scenes()).visual_scene();
    scenes.push_back(collada::visual_scene_type());
    collada::visual_scene_type& visual_scene = scenes.back();
    visual_scene.id("scene");
    root_.scene(collada::COLLADA_scene());
    root_.scene()->instance_visual_scene(collada::instance_with_extra_type("#scene"));

    const LinkId first = links_.front();
    const bool has_world = needs_world();
    for (const LinkId link : links_) {
      const Pose pose = linkage_.carrier_from_link(link);
      if (const LinkId carrier = linkage_.carrier(link); extras_.includes(carrier)) {
        add_child(written_[carrier.index], link, pose);
      } else if (has_world || link == first) {
        add_link(visual_scene.node(), link, pose, 1);
      } else {
        add_child(written_[first.index], link, linkage_.carrier_from_link(first).inverse() * pose);
      }
    }
    if (has_world) {
      add_closures(visual_scene.node(), {});
      add_msim_extra(visual_scene, "msim_world", msim::world_type());
    } else {
      add_msim_extra(visual_scene, "msim_skip", msim::skip_type(*written_[first.index].node->id()));
    }
    add_linkage_extra(visual_scene);
  }

 private:
  struct Written {
    collada::node_type* node = nullptr;
    std::size_t depth = 0;
  };

  /// Whether the first root's node cannot hold all else. It can hold further roots that have no joint.
  [[nodiscard]] bool needs_world() const {
    if (!whole_) return false;
    if (!linkage_.closures({}).empty()) return true;
    const std::vector<LinkId> roots = linkage_.children({});
    const auto has_joint = [&](LinkId link) { return static_cast<bool>(linkage_.parent_joint(link)); };
    return roots.size() > 1 &&
           (linkage_.sublinkage_of(roots.front()) || std::any_of(roots.begin() + 1, roots.end(), has_joint));
  }

  void add_child(const Written& parent, LinkId link, const Pose& pose) {
    if (parent.depth < max_nested_nodes) {
      add_link(parent.node->node(), link, pose, parent.depth + 1);
    } else {
      const collada::node_type& node = add_link(only_library(root_.library_nodes()).node(), link, pose, 1);
      parent.node->instance_node().push_back(collada::instance_node_type("#" + *node.id()));
    }
  }

  collada::node_type& add_link(Nodes& siblings, LinkId link, const Pose& pose, std::size_t depth) {
    collada::node_type& node = add_node(siblings, linkage_.name(link), pose);
    node.id(fmt::format("link-{}", ++link_count_));
    written_[link.index] = {&node, depth};
    for (const Widget& widget : linkage_.widgets(link)) {
      node.instance_geometry().push_back(meshes_.instance_of(widget));
    }
    for (const Subframe& subframe : linkage_.subframes(link)) {
      add_msim_extra(add_node(node.node(), subframe.name, subframe.pose), "msim_user_subframe",
                     subframe_extra(subframe));
    }
    add_closures(node.node(), link);
    add_msim_extra(node, "msim_link", extras_.link_extra(link));
    return node;
  }

  void add_closures(Nodes& siblings, LinkId parent) {
    for (const JointId closure : linkage_.closures(parent)) {
      if (!extras_.includes(linkage_.child(closure))) continue;
      add_msim_extra(add_node(siblings, linkage_.name(closure), Pose::Identity()), "msim_closure",
                     extras_.closure_extra(closure));
    }
  }

  void add_linkage_extra(collada::visual_scene_type& visual_scene) const {
    if (!linkage_.gravity && linkage_.properties.empty()) return;
    msim::linkage_type extra;
    if (const auto& gravity = linkage_.gravity) {
      extra.gravity(NumberList<double>{gravity->x(), gravity->y(), gravity->z()});
    }
    write_properties(linkage_.properties, extra.property());
    add_msim_extra(visual_scene, "msim_linkage", extra);
  }

  const Linkage& linkage_;
  bool whole_;
  std::vector<LinkId> links_;
  ExtraWriter extras_;
  MeshLibrary meshes_;
  collada::COLLADA& root_;
  std::vector<Written> written_;  ///< By link index.
  std::size_t link_count_ = 0;
};

}  // namespace
}  // namespace daekit::exporting

namespace daekit {

Document export_linkage(const Linkage& linkage, LinkId root) {
  Document document;
  exporting::write_units(linkage, document.edit().asset());
  exporting::SceneWriter(linkage, root, document).write();
  return document;
}

}  // namespace daekit
