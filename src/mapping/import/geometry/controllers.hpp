#pragma once

#include <Eigen/Geometry>
#include <daekit/bindings/collada.hpp>
#include <unordered_map>

#include "mapping/import/common/context.hpp"

namespace daekit {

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
