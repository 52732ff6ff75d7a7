#include "mapping/import/visual/visual_scene.hpp"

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

VisualScene::VisualScene(LoadContext& context) : lookup_(context.lookup) {
  const auto& scene = lookup_.root().scene();
  if (!scene || !scene->instance_visual_scene()) return;
  const auto* element = visual_target<collada::visual_scene_type>(context, *scene->instance_visual_scene());
  if (!element) return;
  scene_ = &lookup_.element_of(*element);

  const auto lead = [&](const xml::Element& parent, std::vector<InstanceGraph::Step>& steps) {
    add_node_steps(parent, steps, [&](const xml::Element& instance) {
      const auto* node =
          visual_target<collada::node_type>(context, *Lookup::as<collada::instance_node_type>(&instance));
      return node ? &lookup_.element_of(*node) : nullptr;
    });
    return InstanceGraph::Kind::ordinary;
  };
  const auto report_cycle = [&](std::span<const InstanceGraph::Step> way) {
    if (context.options.geometry)
      context.missing(codes::instance_cycle, *way.back().via, "the node contains itself");
  };
  InstanceGraph graph;
  const InstanceGraph::Vertex& top = *graph.add({scene_, scene_}, lead, report_cycle);
  if (top.occurrences - 1 <= static_cast<double>(context.options.max_links)) {
    add_nodes(top);
  } else {
    context.fail(
        codes::too_many_links, *element,
        fmt::format("the visual scene has more than {} nodes after instancing", context.options.max_links));
  }
}

void VisualScene::add_nodes(const InstanceGraph::Vertex& scene) {
  for (const Occurrence& occurrence : unfold(scene)) {
    if (occurrence.depth == 0) continue;
    const xml::Element* source = occurrence.vertex->element;
    const std::size_t index = nodes_.size();
    nodes_.push_back(
        {Lookup::as<collada::node_type>(source), occurrence.depth == 1 ? no_node : occurrence.parent - 1,
         index + static_cast<std::size_t>(occurrence.vertex->occurrences), occurrence.depth, source});
    places_[source].push_back(index);
    if (occurrence.via != source) places_[occurrence.via].push_back(index);
    if (const auto id = source->find_attribute("id")) ids_.emplace(trim(*id), source);
  }
}

std::size_t VisualScene::place_of(const xml::Element* element, std::size_t near) const {
  const auto found = places_.find(element);
  if (found == places_.end()) return no_node;
  const auto place = std::lower_bound(found->second.begin(), found->second.end(), near);
  return place == found->second.end() ? found->second.front() : *place;
}

/// What the index finds below `scope`, or below the scene for `no_node`, at its highest place there. The
/// scope's own sid counts if nothing else does.
std::optional<VisualTarget> VisualScene::find_sid(std::string_view sid, std::size_t scope) const {
  const xml::Element* start = scope == no_node ? scene_ : nodes_[scope].source;
  const xml::Element* found = start ? lookup_.index().find_sid(*start, sid) : nullptr;
  if (!found) {
    const bool is_own = scope != no_node && !sid.empty() && start->attribute("sid") == sid;
    return is_own ? std::optional(VisualTarget{scope}) : std::nullopt;
  }
  const bool is_transform = found->is("rotate") || found->is("translate");
  const auto places = places_.find(is_transform ? found->parent() : found);
  if (places == places_.end()) return std::nullopt;

  const std::size_t end = scope == no_node ? nodes_.size() : nodes_[scope].end;
  const std::size_t least_depth = scope == no_node ? 1 : nodes_[scope].depth + 1;
  std::optional<VisualTarget> best;
  for (auto at = std::lower_bound(places->second.begin(), places->second.end(), scope == no_node ? 0 : scope);
       at != places->second.end() && *at < end && (!best || nodes_[best->node].depth > least_depth); ++at) {
    if (!best || nodes_[*at].depth < nodes_[best->node].depth)
      best = {*at, is_transform ? found->bound : nullptr};
  }
  return best;
}

std::optional<VisualTarget> VisualScene::find(std::string_view path, std::size_t near) const {
  if (path.starts_with('#')) path.remove_prefix(1);
  const std::vector<std::string_view> steps = split(path, '/');
  if (path.empty()) return std::nullopt;
  std::optional<VisualTarget> at = VisualTarget{no_node};
  if (const auto id = ids_.find(steps[0]); id != ids_.end()) {
    at->node = place_of(id->second, near);
  } else if (!scene_ || steps[0] != trim(scene_->attribute("id"))) {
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
