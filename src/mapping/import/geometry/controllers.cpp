#include "mapping/import/geometry/controllers.hpp"

#include <algorithm>
#include <daekit/transforms/transform.hpp>
#include <unordered_set>

#include "diagnostics/codes/geometry.hpp"
#include "diagnostics/codes/rules.hpp"
#include "support/text.hpp"

namespace daekit {

namespace {

constexpr std::size_t most_chained_controllers = 16;

}  // namespace

Eigen::Affine3d bind_shape_of(LoadContext& context, const collada::skin_type& skin) {
  const auto& numbers = skin.bind_shape_matrix();
  const auto matrix =
      numbers && context.intact(*numbers) ? to_matrix(TransformKind::matrix, *numbers) : std::nullopt;
  return matrix.value_or(Eigen::Affine3d::Identity());
}

void ControllerChains::put_on_top(const collada::controller_type& controller, ControllerChain& chain) {
  if (chain.skins.size() + chain.morphs.size() == most_chained_controllers)
    return context_.leave_out("controllers past the sixteenth in a chain");
  if (controller.morph()) chain.morphs.push_back(&*controller.morph());
  if (controller.morph() && !chain.skins.empty())
    context_.warn(codes::morph_approximated, *controller.morph(),
                  "the morph's source is skinned; the mesh is morphed first, and then skinned");
  if (!controller.skin()) return;
  if (chain.skins.empty()) chain.bind_shape = bind_shape_of(context_, *controller.skin());
  chain.skins.push_back(&*controller.skin());
}

/// They are found by their URLs alone, as a fault in one that is not shown must not fail the load.
void ControllerChains::find_shape_keys() {
  shape_keys_.emplace();
  const collada::COLLADA& root = context_.lookup.root();
  std::vector<const collada::controller_type*> morphs;
  for (const auto& library : root.library_controllers()) {
    for (const collada::controller_type& controller : library.controller()) {
      if (controller.morph()) morphs.push_back(&controller);
    }
  }
  if (morphs.empty()) return;
  std::unordered_set<const xml::Element*> named;
  xml::walk(context_.lookup.element_of(root), [&](const xml::Element& element) {
    const char* attribute = element.is("instance_controller")           ? "url"
                            : element.is("skin") || element.is("morph") ? "source"
                            : element.is("msim_widget")                 ? "morph"
                                                                        : nullptr;
    if (attribute)
      named.insert(context_.lookup.index().follow(trim(element.attribute(attribute)), element).element);
    return true;
  });
  for (const collada::controller_type* controller : morphs) {
    const xs::uri& url = controller->morph()->source1();
    const auto* base = context_.lookup.follow<collada::geometry_type>(url, url).target;
    if (base && !named.contains(&context_.lookup.element_of(*controller)))
      (*shape_keys_)[base].push_back(&*controller->morph());
  }
}

const collada::morph_type* ControllerChains::shape_keys_of(const collada::geometry_type& geometry) {
  if (!shape_keys_) find_shape_keys();
  const auto found = shape_keys_->find(&geometry);
  if (found == shape_keys_->end()) return nullptr;
  context_.leave_out("further morphs that nothing instances", found->second.size() - 1);
  found->second.resize(1);
  return found->second.front();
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
