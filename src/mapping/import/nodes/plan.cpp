#include "mapping/import/nodes/plan.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "diagnostics/codes/rules.hpp"
#include "mapping/import/common/source_elements.hpp"
#include "mapping/import/nodes/root.hpp"
#include "support/text.hpp"

namespace daekit::nodes {
namespace {

/// What an element expands to. Doubles cannot wrap around.
struct Expansion {
  double links = 0;
  double fittings = 0;  ///< Widgets, subframes, closures and the terms of couplings.
};

class Planner {
 public:
  explicit Planner(LoadContext& context) : context_(context) {}

  Plan run(const xs::type& root) && {
    const xml::Element& start = context_.lookup.element_of(root);
    plan_.top = plan_.graph.add(
        {&start, &start}, [&](const xml::Element& element, Steps& steps) { return enter(element, steps); },
        [&](std::span<const InstanceGraph::Step> way) { cut_cycle(way.back()); });
    hand_over_frames();
    for (const InstanceGraph::Vertex* vertex : plan_.graph.bottom_up()) take_in_children(*vertex);

    const Loaded top = plan_.top ? plan_.loaded[plan_.top->number] : Loaded{};
    if (top.part) {
      if (within_limits(sizes_[plan_.top->number], root)) plan_.root = top.part;
    } else if (top.closure || top.subframe || top.frame) {
      context_.fail(codes::invalid_root, root,
                    fmt::format("the root is a {}, not a link", top.closure ? "closure"
                                                                : top.frame ? "widget frame"
                                                                            : "subframe"));
    } else if (!context_.failed()) {
      context_.fail(codes::invalid_root, root, "nothing is left of the root");
    }
    return std::move(plan_);
  }

 private:
  using Steps = std::vector<InstanceGraph::Step>;

  InstanceGraph::Kind enter(const xml::Element& source, Steps& steps) {
    const xs::type& element = *source.bound;
    Loaded& loaded = plan_.loaded.emplace_back();
    Expansion& size = sizes_.emplace_back();

    const RoleExtra found = find_role(context_, element);
    if (found.extra) plan_.extras.push_back(found.extra);
    if (found.role == Role::skip) {
      if (source.is("node")) leave_out_extras(context_, source);
      if (const xml::Element* target = reach(follow_skip(context_, element, *found.extra)))
        steps.push_back({found.extra->element, target});
      return InstanceGraph::Kind::alias;
    }
    if (found.role == Role::closure || found.role == Role::subframe) {
      read_leaf(element, found, loaded);
      size.fittings = 1;
    } else if (found.role == Role::widget_frame) {
      loaded.frame = read_frame(*Lookup::as<collada::node_type>(&source), *found.extra);
      if (loaded.frame && !loaded.frame->link) size.fittings = widgets_in(*loaded.frame->node);
    } else {
      loaded.part = &read_part(element, found, size);
      add_node_steps(source, steps, [&](const xml::Element& reference) {
        const auto& instance = *Lookup::as<collada::instance_node_type>(&reference);
        return reach(context_.follow<collada::node_type>(instance.url(), instance));
      });
    }
    return InstanceGraph::Kind::ordinary;
  }

  /// The element of what a reference leads to; null if it leads nowhere.
  const xml::Element* reach(const xs::type* target) {
    plan_.complete = plan_.complete && target != nullptr;
    return target ? &context_.lookup.element_of(*target) : nullptr;
  }

  void cut_cycle(const InstanceGraph::Step& step) {
    context_.missing(codes::instance_cycle, *step.via,
                     fmt::format("{} contains itself, through instances or skips",
                                 quote(name_for(*step.target->bound, {}, Role::link))),
                     "the cycle is cut here");
    plan_.complete = false;
  }

  template <class T>
  std::unique_ptr<T> read(const MsimExtra& extra) {
    std::unique_ptr<T> value = read_extra<T>(context_, extra);
    if (!value) plan_.complete = false;
    return value;
  }

  Part& read_part(const xs::type& element, const RoleExtra& found, Expansion& size) {
    Part& part = plan_.parts.emplace_back();
    part.element = &element;
    part.node = dynamic_cast<const collada::node_type*>(&element);
    part.is_world = found.role == Role::world && read<msim::world_type>(*found.extra);
    part.source_element = read_source_node(context_, context_.lookup.element_of(element));

    size.links = part.is_world ? 0 : 1;
    if (!context_.intact(element)) plan_.complete = false;
    if (part.node) {
      part.transform = node_transform(context_, *part.node);
      size.fittings = widgets_in(*part.node);
    }
    const auto link = found.extra && found.role == Role::link ? read<msim::link_type>(*found.extra) : nullptr;
    part.name = name_for(element, link ? text_or_empty(link->name()) : std::string_view(), Role::link);
    if (!link) return part;
    const LinkSpec& spec = details_of(part).link.emplace(link_spec(context_, *link, *found.extra->element));
    if (!spec.joint) return part;
    for (const CouplingSpec& coupling : spec.joint->couplings) {
      size.fittings += static_cast<double>(coupling.terms.size());
    }
    return part;
  }

  void read_leaf(const xs::type& element, const RoleExtra& found, Loaded& loaded) {
    const auto* node = dynamic_cast<const collada::node_type*>(&element);

    if (node) {
      context_.leave_out("nodes and geometry inside closures and subframes",
                         node->node().size() + node->instance_node().size() +
                             node->instance_geometry().size() + node->instance_controller().size());
    }
    if (found.role == Role::closure) {
      const auto closure = read<msim::closure_type>(*found.extra);
      if (!closure) return;
      JointSpec& spec = plan_.closures.emplace_back(closure_spec(context_, *closure, *found.extra->element));
      spec.name = name_for(element, spec.name, Role::closure);
      spec.joint.source_element = read_source_element(context_.lookup.element_of(element));
      loaded.closure = &spec;
    } else if (const auto subframe = read<msim::user_subframe_type>(*found.extra)) {
      SubframePart& part = plan_.subframes.emplace_back();
      part.source = &context_.lookup.element_of(element);
      part.subframe = subframe_spec(*subframe);
      part.subframe.name = name_for(element, subframe->name(), Role::subframe);
      part.subframe.source_element = read_source_element(*part.source);
      if (node && context_.intact(element)) part.transform = node_transform(context_, *node);
      loaded.subframe = &part;
    }
  }

  [[nodiscard]] double widgets_in(const collada::node_type& node) const {
    const std::size_t widgets = node.instance_geometry().size() + node.instance_controller().size();
    return context_.options.geometry ? static_cast<double>(widgets) : 0;
  }

  const WidgetFrame* read_frame(const collada::node_type& node, const MsimExtra& extra) {
    const auto typed = read<msim::widget_frame_type>(extra);
    if (!typed || !context_.intact(node)) return nullptr;
    context_.leave_out("nodes, cameras and lights inside widget frames",
                       node.node().size() + node.instance_node().size() + node.instance_camera().size() +
                           node.instance_light().size());
    leave_out_extras(context_, *extra.owner);
    WidgetFrame& frame = plan_.frames.emplace_back(WidgetFrame{&node, node_transform(context_, node), {}});
    if (typed->link()) frame.link = *typed->link();
    return &frame;
  }

  /// Gives the frames that name a link to that.
  void hand_over_frames() {
    std::unordered_map<const xs::type*, std::size_t> numbers;
    for (std::size_t k = 0; !plan_.frames.empty() && k < plan_.loaded.size(); ++k) {
      if (plan_.loaded[k].part) numbers.emplace(plan_.loaded[k].part->element, k);
    }
    for (const WidgetFrame& frame : plan_.frames) {
      if (!frame.link) continue;
      const auto found =
          numbers.find(context_.lookup.follow<collada::node_type>(*frame.link, *frame.node).target);
      if (found == numbers.end()) {
        context_.missing(codes::msim_invalid_value, *frame.node,
                         "the widget frame's link " + quote(*frame.link) + " is no link of the scene");
        continue;
      }
      details_of(*plan_.loaded[found->second].part).frames.push_back(&frame);
      sizes_[found->second].fittings += widgets_in(*frame.node);
    }
  }

  static Part::Details& details_of(Part& part) {
    if (!part.details) part.details = std::make_unique<Part::Details>();
    return *part.details;
  }

  void take_in_children(const InstanceGraph::Vertex& vertex) {
    Expansion& size = sizes_[vertex.number];
    for (const InstanceGraph::Edge& edge : vertex.children) {
      size.links += sizes_[edge.to->number].links;
      size.fittings += sizes_[edge.to->number].fittings;
      if (const SubframePart* subframe = plan_.loaded[edge.to->number].subframe) {
        Part::Details& details = details_of(*plan_.loaded[vertex.number].part);
        details.subframe_by_name.emplace(subframe->subframe.name, details.subframes.size());
        details.subframes.push_back(subframe);
      }
      if (const WidgetFrame* frame = plan_.loaded[edge.to->number].frame; frame && !frame->link)
        details_of(*plan_.loaded[vertex.number].part).frames.push_back(frame);
    }
  }

  bool within_limits(const Expansion& size, const xs::type& root) {
    constexpr double ids = 1e9;  // What 32-bit ids hold, with room for closures.
    const double max_links = std::min(static_cast<double>(context_.options.max_links), ids);
    const double max_fittings = std::min(4 * std::max(max_links, 1e6), ids);
    const bool too_many_links = size.links > max_links;
    if (!too_many_links && size.fittings <= max_fittings) return true;
    context_.fail(codes::too_many_links, root,
                  fmt::format("instancing gives {:.10g} {}, and the limit is {:.10g}",
                              too_many_links ? size.links : size.fittings,
                              too_many_links ? "links" : "widgets, subframes, closures and coupling terms",
                              too_many_links ? max_links : max_fittings));
    return false;
  }

  LoadContext& context_;
  Plan plan_;
  std::vector<Expansion> sizes_;  ///< By the number of the vertex.
};

}  // namespace

Plan make_plan(LoadContext& context, const xs::type& root) { return Planner(context).run(root); }

}  // namespace daekit::nodes
