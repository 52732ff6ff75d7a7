// The scene graph before instancing: each element that is reached is read, checked and counted once.
#pragma once

#include <deque>

#include "mapping/import/common/transforms.hpp"
#include "mapping/import/nodes/specs.hpp"
#include "semantics/instances.hpp"

namespace daekit::nodes {

struct SubframePart {
  Subframe subframe;
  NodeTransform transform;
  const xml::Element* source = nullptr;
};

/// A node that is no link, and only places widgets on one.
struct WidgetFrame {
  const collada::node_type* node = nullptr;
  NodeTransform transform;
  std::optional<std::string> link;  ///< The URL of the link's node, if that is not the node around it.
};

/// An element that becomes a link, or the world.
struct Part {
  /// What only elements with MSim extras on or in them have.
  struct Details {
    std::optional<LinkSpec> link;
    std::vector<const SubframePart*> subframes;
    std::map<std::string_view, std::size_t> subframe_by_name;  ///< The first of each name.
    std::vector<const WidgetFrame*> frames;                    ///< Those that name the link come first.
  };

  NodeTransform transform;
  const xs::type* element = nullptr;
  const collada::node_type* node = nullptr;  ///< Null for a visual scene.
  std::string name;
  SourceElementPtr source_element;

  std::unique_ptr<Details> details;
  bool is_world = false;

  [[nodiscard]] const LinkSpec* spec() const { return details && details->link ? &*details->link : nullptr; }
};

/// What an element is loaded as: at most one of the four.
struct Loaded {
  Part* part = nullptr;
  const SubframePart* subframe = nullptr;
  const JointSpec* closure = nullptr;
  const WidgetFrame* frame = nullptr;
};

struct Plan {
  InstanceGraph graph;         ///< Skips are its aliases.
  std::vector<Loaded> loaded;  ///< By the number of the vertex.
  const InstanceGraph::Vertex* top = nullptr;
  std::deque<Part> parts;
  std::deque<SubframePart> subframes;
  std::deque<JointSpec> closures;
  std::deque<WidgetFrame> frames;
  std::vector<const MsimExtra*> extras;  ///< Those that were read and checked.
  const Part* root = nullptr;            ///< Null, after an error, if nothing can be built.
  bool complete = true;  ///< False if a fault hides links or names, so that paths may fail to resolve.
};

/// `root` is a `node` or a `visual_scene`. Refuses a graph that instancing would take past `max_links`.
[[nodiscard]] Plan make_plan(LoadContext& context, const xs::type& root);

}  // namespace daekit::nodes
