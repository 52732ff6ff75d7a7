#pragma once

#include <Eigen/Geometry>
#include <daekit/bindings/collada.hpp>
#include <unordered_map>

#include "mapping/import/context.hpp"

namespace daekit {

/// What a controller and those under it do to a geometry.
struct ControllerChain {
  const collada::geometry_type* geometry = nullptr;  ///< Null if the chain leads to none.
  Eigen::Affine3d bind_shape = Eigen::Affine3d::Identity();
  const collada::skin_type* skin = nullptr;  ///< The outermost of each.
  const collada::morph_type* morph = nullptr;
};

/// How a node draws a geometry. The pointers are null for an `<instance_geometry>`.
struct Control {
  const collada::instance_controller_type* instance = nullptr;
  const collada::controller_type* controller = nullptr;
  ControllerChain chain;
};

/// Follows each controller of one load once, however long the chain above it.
class ControllerChains {
 public:
  explicit ControllerChains(LoadContext& context) : context_(context) {}
  [[nodiscard]] const ControllerChain& of(const collada::controller_type& top);

 private:
  void put_on_top(const collada::controller_type& controller, ControllerChain& chain);

  LoadContext& context_;
  std::unordered_map<const collada::controller_type*, ControllerChain> chains_;
};

}  // namespace daekit
