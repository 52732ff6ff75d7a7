#include "mapping/import/nodes/root.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/rules.hpp"
#include "support/text.hpp"

namespace daekit::nodes {
namespace {

const collada::instance_with_extra_type* scene_instance(const collada::COLLADA& root) {
  if (!root.scene() || !root.scene()->instance_visual_scene()) return nullptr;
  return &*root.scene()->instance_visual_scene();
}

/// The node or visual scene that a sidref names, through an instance at its end.
Followed<xs::type> follow_to_node(const Lookup& lookup, std::string_view sidref, const xs::type& from) {
  const xs::type* named = lookup.find_sidref(sidref, from);
  if (!named) return {nullptr, fmt::format("{} names no element", quote(sidref))};
  const xml::Element& element = lookup.element_of(*named);
  if (element.is("node") || element.is("visual_scene")) return {named, {}};
  const auto* instance = dynamic_cast<const collada::instance_with_extra_type*>(named);
  const auto through = [&](const auto& found) -> Followed<xs::type> {
    return {found.target, fmt::format("{} is an instance whose URL {}", quote(sidref), found.problem)};
  };
  if (instance && element.is("instance_node")) {
    return through(lookup.follow<collada::node_type>(instance->url(), *instance));
  }
  if (instance && element.is("instance_visual_scene")) {
    return through(lookup.follow<collada::visual_scene_type>(instance->url(), *instance));
  }
  return {nullptr, fmt::format("{} is a <{}>, not a node or a visual scene", quote(sidref), element.name())};
}

const xs::type* find_named_root(LoadContext& context) {
  const collada::COLLADA& root = context.lookup.root();
  const std::string& sidref = context.options.root;
  if (sidref.starts_with("./") && !root.scene()) {
    context.fail(codes::invalid_root, root,
                 fmt::format("the root {} starts in <scene>, but the document has none", quote(sidref)));
    return nullptr;
  }
  const xs::type& from = sidref.starts_with("./") ? static_cast<const xs::type&>(*root.scene()) : root;
  const Followed<xs::type> found = follow_to_node(context.lookup, sidref, from);
  if (!found.target) context.fail(codes::invalid_root, from, "the root " + found.problem);
  return found.target;
}

}  // namespace

const xs::type* picked_by_manifest(const LoadContext& context) {
  const Index& index = context.lookup.index();
  const xml::Element* named = index.find_id(index.origin_of(index.root()).fragment, index.root());
  if (!named || !is_one_of(named->name(), "node visual_scene")) return nullptr;
  const auto* instance = scene_instance(context.lookup.root());
  return instance && index.follow(instance->url(), index.root()).element == named ? nullptr : named->bound;
}

const xs::type* find_root(LoadContext& context) {
  if (!context.options.root.empty()) return find_named_root(context);
  if (const xs::type* picked = picked_by_manifest(context)) return picked;
  const collada::COLLADA& root = context.lookup.root();
  if (const auto* instance = scene_instance(root)) {
    if (const auto* found = context.follow<collada::visual_scene_type>(instance->url(), *instance))
      return found;
    if (!context.keeps_going()) return nullptr;
  }

  std::vector<const collada::visual_scene_type*> scenes;
  for (const auto& library : root.library_visual_scenes()) {
    for (const auto& visual_scene : library.visual_scene()) scenes.push_back(&visual_scene);
  }
  if (scenes.size() == 1) {
    context.tolerate(codes::no_scene, *scenes.front(),
                     "no <scene> instances this visual scene, the only one");
    return scenes.front();
  }
  context.fail(codes::no_scene, root,
               scenes.empty() ? "the document has no visual scene to load"
                              : fmt::format("no <scene> chooses one of the {} visual scenes", scenes.size()));
  return nullptr;
}

const xs::type* follow_skip(LoadContext& context, const xs::type& owner, const MsimExtra& skip) {
  const auto typed = read_extra<msim::skip_type>(context, skip);
  if (!typed) return nullptr;
  const Followed<xs::type> found = follow_to_node(context.lookup, typed->to(), owner);
  if (!found.target)
    context.missing(codes::unresolved_sid, *skip.element, "the skip's target " + found.problem);
  return found.target;
}

const collada::visual_scene_type* scene_around(const Lookup& lookup, const xs::type& root) {
  for (const xml::Element* at = &lookup.element_of(root); at; at = at->parent()) {
    if (const auto* visual_scene = Lookup::as<collada::visual_scene_type>(at)) return visual_scene;
  }
  const auto* instance = scene_instance(lookup.root());
  return instance ? lookup.follow<collada::visual_scene_type>(instance->url(), *instance).target : nullptr;
}

}  // namespace daekit::nodes
