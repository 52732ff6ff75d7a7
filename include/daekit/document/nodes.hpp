// Where nodes are, in Eigen's terms.
#pragma once

#include <daekit/api.hpp>
#include <daekit/bindings/collada.hpp>
#include <daekit/bindings/order.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/document/document.hpp>
#include <daekit/eigen.hpp>
#include <daekit/transforms/transform.hpp>
#include <optional>
#include <vector>

namespace daekit {

struct Transform {
  TransformKind kind;
  const xs::type* element;  ///< The `collada::rotate_type` and so on.
  std::string_view sid;     ///< Empty if it has none.
  /// For column vectors. It is `nullopt` where `to_matrix` returns that.
  std::optional<Eigen::Affine3d> matrix;
};

namespace detail {
template <class Element>
Transform to_transform(TransformKind kind, const Element& element) {
  return {kind, &element, element.sid() ? std::string_view(*element.sid()) : std::string_view(),
          to_matrix(kind, element)};
}
}  // namespace detail

/// The transforms of a node, or of a kinematics link, attachment or frame, in document order. Their product,
/// left to right, maps the element into its parent. One whose numbers are faulty is listed without a
/// `matrix`.
///
///     Eigen::Affine3d parent_from_node = Eigen::Affine3d::Identity();
///     for (const Transform& step : transforms_of(node))
///       if (step.matrix) parent_from_node = parent_from_node * *step.matrix;
template <class Owner>
[[nodiscard]] std::vector<Transform> transforms_of(const Owner& owner) {
  std::vector<Transform> found;
  for (const xs::content_order& child : children_in_order(owner)) {
    const auto take = [&](std::size_t id, TransformKind kind, const auto& sequence) {
      if (child.id == id) found.push_back(detail::to_transform(kind, sequence[child.index]));
    };
    take(Owner::rotate_id, TransformKind::rotate, owner.rotate());
    take(Owner::translate_id, TransformKind::translate, owner.translate());
    if constexpr (std::is_same_v<Owner, collada::node_type>) {
      take(Owner::lookat_id, TransformKind::lookat, owner.lookat());
      take(Owner::matrix_id, TransformKind::matrix, owner.matrix());
      take(Owner::scale_id, TransformKind::scale, owner.scale());
      take(Owner::skew_id, TransformKind::skew, owner.skew());
    }
  }
  return found;
}

/// One place at which a node appears in a scene.
struct PlacedNode {
  const collada::node_type* node;     ///< It may be in another document. `Document::edit` makes it writable.
  std::optional<std::size_t> parent;  ///< An earlier place in the same list; `nullopt` at the top.
  /// From the node's own coordinates to the scene's, which have the document's unit and up axis.
  Eigen::Affine3d world_from_node;
};

struct PlaceOptions {
  /// The id of a visual scene or of a node, whose parent then counts as the world. Empty: the scene that
  /// loading takes.
  std::string root;
  std::size_t max_nodes = 1'000'000;  ///< After instancing; they are counted before any is listed.
};

/// Every node of a scene with its world transform, depth first, and once for each time that it is instanced.
/// These are the transforms as written, without animation, kinematics or MSim extras. A warning names each
/// instance that leads nowhere or closes a cycle, and each transform that gives no matrix; they are passed
/// over. There is no value if there is no such root (`no-scene`, `invalid-root`), or past `max_nodes`
/// (`too-many-links`).
///
///     if (const auto nodes = place_nodes(document))
///       for (const PlacedNode& placed : *nodes) std::cout << placed.world_from_node.translation() << '\n';
DAEKIT_API Result<std::vector<PlacedNode>> place_nodes(const Document& document,
                                                       const PlaceOptions& options = {});

}  // namespace daekit
