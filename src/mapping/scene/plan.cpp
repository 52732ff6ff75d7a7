#include "mapping/scene/plan.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "diagnostics/codes/rules.hpp"
#include "mapping/scene/root.hpp"
#include "support/text.hpp"

namespace daekit::scene {
namespace {

/// What an element expands to. Doubles cannot wrap around.
struct Expansion {
  double links = 0;
  double fittings = 0;  ///< Widgets, subframes, closures and the terms of couplings.
};

/// What an element is loaded as: at most one of the three.
struct Reading {
  Part* part = nullptr;
  const SubframePart* subframe = nullptr;
  const JointSpec* closure = nullptr;
  bool open = false;  ///< On the current path, so that meeting it again is a cycle.
  Expansion size;
};

class Planner {
 public:
  explicit Planner(LoadContext& context) : context_(context) {}

  Plan run(const xs::type& root) && {
    const Reading& top = enter(root, root);
    while (!path_.empty()) step();
    if (top.part) {
      if (within_limits(top.size, root)) plan_.root = top.part;
    } else if (top.closure || top.subframe) {
      context_.fail(codes::invalid_root, root,
                    fmt::format("the root is a {}, not a link", top.closure ? "closure" : "subframe"));
    } else if (!context_.failed()) {
      context_.fail(codes::invalid_root, root, "nothing is left of the root");
    }
    return std::move(plan_);
  }

 private:
  /// An open element. A skip has one successor, and no part of its own.
  struct Visit {
    Reading* reading;
    const xs::type* skip_target = nullptr;
    const xml::Element* skip = nullptr;
    std::size_t next = 0;
    const Reading* successor = nullptr;  ///< Entered, but not yet taken in.
  };

  struct Successor {
    const xs::type* element;  ///< Null if it does not resolve.
    Place place;
  };

  void step() {
    const std::size_t top = path_.size() - 1;
    if (const Reading* done = std::exchange(path_[top].successor, nullptr)) take_in(path_[top], *done);
    const std::optional<Successor> successor = next_successor(path_[top]);
    if (!successor) {
      path_[top].reading->open = false;
      path_.pop_back();
    } else if (successor->element) {
      const Reading& entered = enter(*successor->element, successor->place);
      path_[top].successor = &entered;
    } else {
      plan_.complete = false;
    }
  }

  /// In document order: the schema puts instances before nodes.
  std::optional<Successor> next_successor(Visit& visit) {
    std::size_t index = visit.next++;
    if (visit.skip)
      return index == 0 ? std::optional(Successor{visit.skip_target, *visit.skip}) : std::nullopt;
    const Part& part = *visit.reading->part;
    if (part.node && index < part.node->instance_node().size()) {
      const collada::instance_node_type& instance = part.node->instance_node()[index];
      const auto* target = context_.follow<collada::node_type>(instance.url(), instance);
      if (target) context_.check_asset(*target);
      return Successor{target, instance};
    }
    if (part.node) index -= part.node->instance_node().size();
    const auto& nodes =
        part.node ? part.node->node() : static_cast<const collada::visual_scene_type*>(part.element)->node();
    if (index == nodes.size()) return std::nullopt;
    if (nodes[index].asset()) context_.check_asset(nodes[index]);
    return Successor{&nodes[index], nodes[index]};
  }

  /// The reading is complete once all that this call puts on the path has left it.
  const Reading& enter(const xs::type& element, Place from) {
    const auto [entry, fresh] = readings_.try_emplace(&element);
    Reading& reading = entry->second;
    if (reading.open) {
      context_.missing(codes::instance_cycle, from,
                       fmt::format("{} contains itself, through instances or skips",
                                   quote(name_for(element, {}, Role::link))),
                       "the cycle is cut here");
      plan_.complete = false;
      return nothing_;
    }
    if (!fresh) return reading;

    const RoleExtra found = find_role(context_, element);
    if (found.extra) plan_.extras.push_back(found.extra);
    if (found.role == Role::skip) {
      const xs::type* target = follow_skip(context_, element, *found.extra);
      if (target) context_.check_asset(*target);
      reading.open = true;
      path_.push_back({&reading, target, found.extra->element});
    } else if (found.role == Role::closure || found.role == Role::subframe) {
      read_leaf(element, found, reading);
    } else {
      read_part(element, found, reading);
      reading.open = true;
      path_.push_back({&reading});
    }
    return reading;
  }

  template <class T>
  std::unique_ptr<T> read(const MsimExtra& extra) {
    std::unique_ptr<T> value = read_extra<T>(context_, extra);
    if (!value) plan_.complete = false;
    return value;
  }

  void read_part(const xs::type& element, const RoleExtra& found, Reading& reading) {
    Part& part = plan_.parts.emplace_back();
    part.element = &element;
    part.node = dynamic_cast<const collada::node_type*>(&element);
    part.is_world = found.role == Role::world && read<msim::world_type>(*found.extra);
    reading.part = &part;
    reading.size.links = part.is_world ? 0 : 1;
    if (!context_.intact(element)) plan_.complete = false;
    if (part.node) {
      part.transform = node_transform(context_, *part.node);
      const std::size_t widgets =
          part.node->instance_geometry().size() + part.node->instance_controller().size();
      if (context_.options.geometry) reading.size.fittings = static_cast<double>(widgets);
    }
    const auto link = found.extra && found.role == Role::link ? read<msim::link_type>(*found.extra) : nullptr;
    part.name = name_for(element, link ? text_of(link->name()) : std::string_view(), Role::link);
    if (!link) return;
    const LinkSpec& spec = details_of(part).link.emplace(link_spec(context_, *link, *found.extra->element));
    if (!spec.joint) return;
    for (const CouplingSpec& coupling : spec.joint->couplings) {
      reading.size.fittings += static_cast<double>(coupling.terms.size());
    }
  }

  void read_leaf(const xs::type& element, const RoleExtra& found, Reading& reading) {
    const auto* node = dynamic_cast<const collada::node_type*>(&element);
    reading.size.fittings = 1;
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
      reading.closure = &spec;
    } else if (const auto subframe = read<msim::user_subframe_type>(*found.extra)) {
      SubframePart& part = plan_.subframes.emplace_back();
      part.subframe = subframe_spec(*subframe);
      part.subframe.name = name_for(element, subframe->name(), Role::subframe);
      if (node && context_.intact(element)) part.transform = node_transform(context_, *node);
      reading.subframe = &part;
    }
  }

  static Part::Details& details_of(Part& part) {
    if (!part.details) part.details = std::make_unique<Part::Details>();
    return *part.details;
  }

  static void take_in(const Visit& visit, const Reading& successor) {
    Reading& reading = *visit.reading;
    if (visit.skip) {
      reading = successor;
      return;
    }
    reading.size.links += successor.size.links;
    reading.size.fittings += successor.size.fittings;
    Part& part = *reading.part;
    if (successor.part) {
      part.children.push_back(successor.part);
      ++successor.part->uses;
    } else if (successor.closure) {
      details_of(part).closures.push_back(successor.closure);
      details_of(part).children_before.push_back(part.children.size());
    } else if (successor.subframe) {
      Part::Details& details = details_of(part);
      details.subframe_by_name.emplace(successor.subframe->subframe.name, details.subframes.size());
      details.subframes.push_back(successor.subframe);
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
  std::unordered_map<const xs::type*, Reading> readings_;
  const Reading nothing_{};
  std::vector<Visit> path_;
};

}  // namespace

Plan make_plan(LoadContext& context, const xs::type& root) {
  context.check_asset(root);
  return Planner(context).run(root);
}

}  // namespace daekit::scene
