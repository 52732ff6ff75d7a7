#pragma once

#include <Eigen/Geometry>
#include <daekit/bindings/collada.hpp>
#include <unordered_map>

#include "mapping/import/common/context.hpp"

namespace daekit {

[[nodiscard]] Eigen::Affine3d bind_shape_of(LoadContext& context, const collada::skin_type& skin);

/// Follows each controller of one load once, however long the chain above it.
class ControllerChains {
 public:
  explicit ControllerChains(LoadContext& context) : context_(context) {}
  [[nodiscard]] const ControllerChain& of(const collada::controller_type& top);
  /// The first morph of the geometry that nothing instances, as Blender writes shape keys; null if it has
  /// none.
  [[nodiscard]] const collada::morph_type* shape_keys_of(const collada::geometry_type& geometry);

 private:
  void put_on_top(const collada::controller_type& controller, ControllerChain& chain);
  void find_shape_keys();

  LoadContext& context_;
  std::unordered_map<const collada::controller_type*, ControllerChain> chains_;
  std::optional<std::unordered_map<const collada::geometry_type*, std::vector<const collada::morph_type*>>>
      shape_keys_;
};

}  // namespace daekit
