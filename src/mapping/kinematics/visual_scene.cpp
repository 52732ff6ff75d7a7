#include "mapping/kinematics/visual_scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/rules.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

template <class T, class Instance>
const T* visual_target(LoadContext& context, const Instance& instance) {
  return context.options.geometry ? context.follow<T>(instance.url(), instance)
                                  : context.lookup.follow<T>(instance.url(), instance).target;
}

}  // namespace

VisualScene::VisualScene(LoadContext& context) {
  const auto& scene = context.lookup.root().scene();
  if (!scene || !scene->instance_visual_scene()) return;
  const auto* element = visual_target<collada::visual_scene_type>(context, *scene->instance_visual_scene());
  if (!element) return;
  if (element->id()) scene_id_ = *element->id();
  expand(context, *element);
  for (std::size_t k = nodes_.size(); k-- > 0;) {
    const std::size_t parent = nodes_[k].parent;
    if (parent != no_node) nodes_[parent].end = std::max(nodes_[parent].end, nodes_[k].end);
  }
}

void VisualScene::expand(LoadContext& context, const collada::visual_scene_type& scene) {
  std::vector<Waiting> waiting;
  const auto add_children = [&](const auto& children, std::size_t parent) {
    for (std::size_t k = children.size(); k-- > 0;) waiting.push_back({&children[k], nullptr, parent});
  };
  std::unordered_set<const collada::node_type*> ancestors;
  std::size_t last = no_node;
  for (add_children(scene.node(), no_node); !waiting.empty();) {
    const Waiting node = waiting.back();
    waiting.pop_back();
    for (; last != node.parent; last = nodes_[last].parent) ancestors.erase(nodes_[last].element);
    if (!ancestors.insert(node.element).second) {
      if (context.options.geometry) {
        context.missing(codes::instance_cycle,
                        node.instance ? static_cast<const xs::type&>(*node.instance) : *node.element,
                        "the node contains itself");
      }
      continue;
    }
    if (nodes_.size() == context.options.max_links) {
      return context.fail(
          codes::too_many_links, scene,
          fmt::format("the visual scene has more than {} nodes after instancing", nodes_.size()));
    }
    last = nodes_.size();
    add_node(node);
    add_children(node.element->node(), last);
    const auto& instances = node.element->instance_node();
    for (std::size_t k = instances.size(); k-- > 0;) {
      if (const auto* target = visual_target<collada::node_type>(context, instances[k])) {
        waiting.push_back({target, &instances[k], last});
      }
    }
  }
}

void VisualScene::add_node(const Waiting& node) {
  const std::size_t index = nodes_.size();
  const collada::node_type& element = *node.element;
  nodes_.push_back(
      {&element, node.parent, index + 1, node.parent == no_node ? 0 : nodes_[node.parent].depth + 1});
  places_[&element].push_back(index);
  if (element.id()) ids_.emplace(*element.id(), &element);
  if (element.sid()) sids_[*element.sid()].push_back({index});
  if (node.instance && node.instance->sid()) sids_[*node.instance->sid()].push_back({index});
  const auto add_transforms = [&](const auto& transforms) {
    for (const auto& transform : transforms) {
      if (transform.sid()) sids_[*transform.sid()].push_back({index, &transform});
    }
  };
  add_transforms(element.rotate());
  add_transforms(element.translate());
}

std::size_t VisualScene::find(const collada::node_type* node, std::size_t near) const {
  const auto found = places_.find(node);
  if (found == places_.end()) return no_node;
  const auto place = std::lower_bound(found->second.begin(), found->second.end(), near);
  return place == found->second.end() ? found->second.front() : *place;
}

/// The nearest below `scope`, or below the scene for `no_node`. The scope's own sid counts if nothing else
/// does.
std::optional<VisualTarget> VisualScene::find_sid(std::string_view sid, std::size_t scope) const {
  const auto named = sids_.find(sid);
  if (named == sids_.end()) return std::nullopt;
  const std::size_t first = scope == no_node ? 0 : scope;
  const std::size_t end = scope == no_node ? nodes_.size() : nodes_[scope].end;
  const std::size_t least_level = scope == no_node ? 0 : nodes_[scope].depth + 1;
  const auto level = [&](const VisualTarget& target) {
    if (target.node == scope && !target.transform) return no_node;
    return nodes_[target.node].depth + (target.transform ? 1 : 0);
  };
  std::optional<VisualTarget> best;
  auto at = std::partition_point(named->second.begin(), named->second.end(),
                                 [&](const VisualTarget& target) { return target.node < first; });
  for (; at != named->second.end() && at->node < end && (!best || level(*best) > least_level); ++at) {
    if (!best || level(*at) < level(*best)) best = *at;
  }
  return best;
}

std::optional<VisualTarget> VisualScene::find(std::string_view path, std::size_t near) const {
  if (path.starts_with('#')) path.remove_prefix(1);
  const std::vector<std::string_view> steps = split(path, '/');
  if (path.empty()) return std::nullopt;
  std::optional<VisualTarget> at = VisualTarget{no_node};
  if (const auto id = ids_.find(steps[0]); id != ids_.end()) {
    at->node = find(id->second, near);
  } else if (steps[0] != scene_id_) {
    at = find_sid(steps[0], no_node);
  }
  for (std::size_t k = 1; k < steps.size(); ++k) {
    if (!at || at->transform) return std::nullopt;
    const std::size_t scope = at->node;
    at = find_sid(steps[k], scope);
    if (!at && steps[k].ends_with(".ANGLE")) at = find_sid(steps[k].substr(0, steps[k].rfind('.')), scope);
  }
  return at && at->node != no_node ? at : std::nullopt;
}

}  // namespace daekit
