#pragma once

#include <Eigen/Geometry>
#include <daekit/bindings/collada.hpp>
#include <limits>
#include <optional>
#include <unordered_map>

#include "mapping/import/common/context.hpp"
#include "semantics/instances.hpp"

namespace daekit {

inline constexpr std::size_t no_node = Occurrence::none;

/// One place at which a node appears.
struct VisualNode {
  const collada::node_type* element;
  std::size_t parent;  ///< `no_node` at the top.
  std::size_t end;     ///< Its descendants are the nodes after it, up to here.
  std::size_t depth;
  const xml::Element* source;
};

/// A node, or one of its transforms.
struct VisualTarget {
  std::size_t node;
  const xs::type* transform = nullptr;
};

/// The instanced visual scene with its instances expanded, depth first. Faults in it are reported only if
/// the load asks for geometry.
class VisualScene {
 public:
  explicit VisualScene(LoadContext& context);

  [[nodiscard]] const std::vector<VisualNode>& nodes() const { return nodes_; }
  /// Follows `id/sid/...`. Of the places of a node with that id, it takes the first that is not before
  /// `near`.
  [[nodiscard]] std::optional<VisualTarget> find(std::string_view path, std::size_t near) const;

 private:
  void add_nodes(const InstanceGraph::Vertex& scene);
  [[nodiscard]] std::size_t place_of(const xml::Element* element, std::size_t near) const;
  [[nodiscard]] std::optional<VisualTarget> find_sid(std::string_view sid, std::size_t scope) const;

  const Lookup& lookup_;
  const xml::Element* scene_ = nullptr;
  std::vector<VisualNode> nodes_;
  /// Of each `<node>`, and of each `<instance_node>`, which stands for its node. In the order of the nodes.
  std::unordered_map<const xml::Element*, std::vector<std::size_t>> places_;
  std::unordered_map<std::string_view, const xml::Element*> ids_;  ///< Of nodes, in any document.
};

}  // namespace daekit
