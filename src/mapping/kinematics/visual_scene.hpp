#pragma once

#include <Eigen/Geometry>
#include <daekit/bindings/collada.hpp>
#include <limits>
#include <optional>
#include <unordered_map>

#include "mapping/context.hpp"

namespace daekit {

inline constexpr std::size_t no_node = std::numeric_limits<std::size_t>::max();

/// One place at which a node appears.
struct VisualNode {
  const collada::node_type* element;
  std::size_t parent;  ///< `no_node` at the top.
  std::size_t end;     ///< Its descendants are the nodes after it, up to here.
  std::size_t depth;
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
  /// The first place of a node that is not before `near`, else its first, else `no_node`.
  [[nodiscard]] std::size_t find(const collada::node_type* node, std::size_t near) const;

 private:
  struct Waiting {
    const collada::node_type* element;
    const collada::instance_node_type* instance;
    std::size_t parent;
  };

  void expand(LoadContext& context, const collada::visual_scene_type& scene);
  void add_node(const Waiting& node);
  [[nodiscard]] std::optional<VisualTarget> find_sid(std::string_view sid, std::size_t scope) const;

  std::string_view scene_id_;
  std::vector<VisualNode> nodes_;
  std::unordered_map<const collada::node_type*, std::vector<std::size_t>> places_;
  std::unordered_map<std::string_view, const collada::node_type*> ids_;
  std::unordered_map<std::string_view, std::vector<VisualTarget>> sids_;  ///< Each in the order of the nodes.
};

}  // namespace daekit
