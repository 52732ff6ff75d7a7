// <instance_node> and its like stand for a copy of their target, so a cycle has no finite meaning.
#include "rules/checks.hpp"
#include "rules/references.hpp"

namespace daekit::rules {
namespace {

constexpr Names cycle_references =
    "instance_node instance_physics_model instance_articulated_system skin morph convex_mesh";

const Element* referent_of(Inspection& inspection, const Element& reference) {
  if (reference.is("skin") || reference.is("morph")) {
    return resolve_url(inspection, reference, reference.attribute("source"), "controller");
  }
  if (reference.is("convex_mesh")) {
    return resolve_url(inspection, reference, reference.attribute("convex_hull_of"), "geometry");
  }
  return resolve_instance(inspection, reference);
}

/// A depth-first search that visits each element once in the whole inspection.
class CycleSearch {
 public:
  void run(Inspection& inspection, const Element& reference) {
    if (const Element* target = referent_of(inspection, reference)) enter(inspection, *target, &reference);
    while (!path_.empty()) {
      Step& step = path_.back();
      const Element* child = step.next_child;
      if (!child) {
        on_path_[step.element] = false;
        path_.pop_back();
        continue;
      }
      step.next_child = child->next();
      if (child->is("node") || child->is("motion")) {
        enter(inspection, *child, step.last_reference);
      } else if (is_one_of(child->name(), cycle_references)) {
        const Element* target = referent_of(inspection, *child);
        if (target) enter(inspection, *target, inspection.owns(*child) ? child : step.last_reference);
      }
    }
  }

 private:
  struct Step {
    const Element* element;
    const Element* next_child;
    const Element* last_reference;  ///< The last on the way here that is in the inspected document.
  };

  void enter(Inspection& inspection, const Element& element, const Element* reference) {
    const auto [known, is_new] = on_path_.try_emplace(&element, true);
    if (is_new) {
      path_.push_back({&element, element.first_child(), reference});
    } else if (known->second && inspection.first_time<CycleSearch>(*reference)) {
      inspection.report(codes::instance_cycle, *reference, "this {} makes {} a part of itself",
                        tag(*reference), label(element));
    }
  }

  std::unordered_map<const Element*, bool> on_path_;
  std::vector<Step> path_;
};

}  // namespace

void check_no_cycle(Inspection& inspection, const Element& reference) {
  inspection.state<CycleSearch>().run(inspection, reference);
}

}  // namespace daekit::rules
