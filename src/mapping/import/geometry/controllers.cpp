#include "mapping/import/geometry/controllers.hpp"

#include <algorithm>
#include <daekit/transforms/transform.hpp>

#include "diagnostics/codes/rules.hpp"

namespace daekit {

void ControllerChains::put_on_top(const collada::controller_type& controller, ControllerChain& chain) {
  if (controller.morph()) {
    if (chain.morph) context_.leave_out("morphs under another morph");
    chain.morph = &*controller.morph();
  }
  if (!controller.skin()) return;
  if (chain.skin) context_.leave_out("skins under another skin");
  chain.skin = &*controller.skin();
  const auto& numbers = chain.skin->bind_shape_matrix();
  if (!numbers || !context_.intact(*numbers)) return;
  if (const auto matrix = to_matrix(TransformKind::matrix, *numbers))
    chain.bind_shape = *matrix * chain.bind_shape;
}

const ControllerChain& ControllerChains::of(const collada::controller_type& top) {
  std::vector<const collada::controller_type*> fresh;
  ControllerChain chain;
  for (const collada::controller_type* at = &top; at;) {
    const auto [known, is_new] = chains_.try_emplace(at);
    if (!is_new) {
      chain = known->second;
      if (std::find(fresh.begin(), fresh.end(), at) != fresh.end())
        context_.missing(codes::instance_cycle, *at, "the controller is its own source");
      break;
    }
    fresh.push_back(at);
    if (!at->skin() && !at->morph()) break;
    const xs::uri& url = at->skin() ? at->skin()->source1() : at->morph()->source1();
    at = context_.lookup.follow<collada::controller_type>(url, url).target;
    if (!at) chain.geometry = context_.follow<collada::geometry_type>(url, url);
  }
  std::reverse(fresh.begin(), fresh.end());
  for (const collada::controller_type* controller : fresh) {
    put_on_top(*controller, chain);
    chains_[controller] = chain;
  }
  return chains_[&top];
}

}  // namespace daekit
