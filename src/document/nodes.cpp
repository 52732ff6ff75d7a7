#include "document/nodes.hpp"

#include <fmt/core.h>

#include <daekit/document/nodes.hpp>

#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/rules.hpp"
#include "document/document_state.hpp"
#include "semantics/conversion.hpp"
#include "semantics/instances.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

Eigen::Affine3d parent_from(const collada::node_type& node, const Lookup& lookup, Reporter& reporter) {
  Eigen::Affine3d product = Eigen::Affine3d::Identity();
  for (const Transform& step : transforms_of(node)) {
    if (step.matrix) {
      product = product * *step.matrix;
    } else {
      const xml::Element& element = lookup.element_of(*step.element);
      reporter.add(Severity::warning, codes::invalid_transform, element,
                   fmt::format("the numbers of this <{}> give no matrix; it is ignored", element.name()));
    }
  }
  return product;
}

const InstanceGraph::Vertex& add_scene(InstanceGraph& graph, const xml::Element& root, const Index& index,
                                       Reporter& reporter) {
  const auto follow = [&](const xml::Element& instance) -> const xml::Element* {
    const std::string_view url = instance.attribute("url");
    const UrlTarget found = index.follow(url, instance);
    if (found.element && found.element->is("node")) return found.element;
    reporter.add(Severity::warning, code_for(found.problem), instance,
                 Lookup::explain(url, found) + "; the instance is left out");
    return nullptr;
  };
  const auto lead = [&](const xml::Element& parent, std::vector<InstanceGraph::Step>& steps) {
    add_node_steps(parent, steps, follow);
    return InstanceGraph::Kind::ordinary;
  };
  return *graph.add({&root, &root}, lead, [&](std::span<const InstanceGraph::Step> way) {
    reporter.add(Severity::warning, codes::instance_cycle, *way.back().via,
                 "the node contains itself; the cycle is cut here");
  });
}

}  // namespace

const xml::Element* find_node_or_scene(const Index& index, std::string_view id, Reporter& reporter) {
  const xml::Element& root = index.root();
  const xml::Element* named = index.find_id(id.empty() ? index.origin_of(root).fragment : id, root);
  if (named && is_one_of(named->name(), "node visual_scene")) return named;
  if (!id.empty()) {
    reporter.add(codes::invalid_root, root, "no node or visual scene has the id " + quote(id),
                 "Give the id without a '#'. Ids are case-sensitive.");
    return nullptr;
  }
  constexpr const char* hint = "Name a visual scene by its id.";
  const xml::Element* scene = root.child("scene");
  if (const xml::Element* instance = scene ? scene->child("instance_visual_scene") : nullptr) {
    const UrlTarget found = index.follow(instance->attribute("url"), *instance);
    if (found.element && found.element->is("visual_scene")) return found.element;
    reporter.add(codes::no_scene, *instance,
                 "the scene " + Lookup::explain(instance->attribute("url"), found), hint);
    return nullptr;
  }
  std::vector<const xml::Element*> scenes;
  for (const xml::Element& library : root.children("library_visual_scenes")) {
    for (const xml::Element& visual_scene : library.children("visual_scene")) scenes.push_back(&visual_scene);
  }
  if (scenes.size() == 1) return scenes.front();
  reporter.add(codes::no_scene, root,
               "the document instances none of its " + counted(scenes.size(), "visual scene"), hint);
  return nullptr;
}

Result<std::vector<PlacedNode>> place_nodes(const Document& document, const PlaceOptions& options) {
  const Lookup lookup(document);
  Reporter reporter;
  const xml::Element* root = find_node_or_scene(lookup.index(), options.root, reporter);
  if (!root) return reporter.failure<std::vector<PlacedNode>>();
  InstanceGraph graph;
  const InstanceGraph::Vertex& top = add_scene(graph, *root, lookup.index(), reporter);
  const std::size_t unlisted = root->is("node") ? 0 : 1;
  if (const double count = top.occurrences - static_cast<double>(unlisted);
      count > static_cast<double>(options.max_nodes)) {
    reporter.add(codes::too_many_links, *root,
                 fmt::format("instancing gives {:.10g} nodes, and the limit is {}", count, options.max_nodes),
                 "Choose a part with PlaceOptions::root, or raise PlaceOptions::max_nodes.");
    return reporter.failure<std::vector<PlacedNode>>();
  }

  std::vector<Eigen::Affine3d> own(graph.bottom_up().size(), Eigen::Affine3d::Identity());
  for (const InstanceGraph::Vertex* vertex : graph.bottom_up()) {
    if (const auto* node = Lookup::as<collada::node_type>(vertex->element))
      own[vertex->number] = parent_from(*node, lookup, reporter);
  }
  struct Frame {
    Convention convention;
    Eigen::Affine3d world_from_frame;
  };
  Conventions conventions;
  std::vector<Frame> frames{
      {conventions.of_document(lookup.index().root().tree()), Eigen::Affine3d::Identity()}};
  std::vector<PlacedNode> placed;
  for (const Occurrence& occurrence : unfold(top)) {
    frames.resize(occurrence.depth + 1);
    const Frame outer = frames.back();
    const xml::Element& element = *occurrence.vertex->element;
    const Convention convention = conventions.inside(element, outer.convention);
    const Eigen::Affine3d conversion(Conversion(outer.convention, convention).linear());
    frames.push_back({convention, outer.world_from_frame * conversion * own[occurrence.vertex->number]});
    if (occurrence.depth < unlisted) continue;
    placed.push_back(
        {Lookup::as<collada::node_type>(&element),
         occurrence.depth > unlisted ? std::optional(occurrence.parent - unlisted) : std::nullopt,
         frames.back().world_from_frame});
  }
  return reporter.result(std::move(placed));
}

}  // namespace daekit
