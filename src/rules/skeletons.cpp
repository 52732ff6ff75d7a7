// <skeleton>: the node at which the search for the joints of a skin starts.
#include "rules/checks.hpp"
#include "rules/meshes.hpp"
#include "rules/references.hpp"
#include "rules/sources.hpp"
#include "semantics/instances.hpp"

namespace daekit::rules {
namespace {

using NameSet = std::unordered_set<std::string_view>;

/// How the nodes of the whole document are called.
struct NodeNames {
  NameSet sids;
  NameSet ids_and_names;
};

const NodeNames& node_names(Inspection& inspection) {
  const Element& root = inspection.index().root();
  return inspection.remember<NodeNames>(root, [&] {
    NodeNames names;
    xml::for_each_element(root, [&](const Element& element) {
      if (!element.is("node")) return;
      names.sids.insert(trim(element.attribute("sid")));
      names.ids_and_names.insert({trim(element.attribute("id")), trim(element.attribute("name"))});
    });
    return names;
  });
}

/// The skeleton that was searched last, which the next instance usually shares.
struct SkeletonSearch {
  std::vector<const Element*> roots;
  NameSet sids;
  /// Skins times skeletons is not linear, so the search stops at a multiple of the document's size.
  std::size_t steps = 0;
  /// After that, the joints of each skin are sought once, among all nodes.
  std::unordered_set<const std::string_view*> checked_without_skeleton;

  [[nodiscard]] bool is_spent(const Inspection& inspection) const {
    return steps > 1'000'000 + 16 * inspection.element_count;
  }

  void start_at(Inspection& inspection, const std::vector<const Element*>& skeletons) {
    if (skeletons == roots) return;
    roots = skeletons;
    sids = NameSet();
    const auto lead = [&](const Element& node, std::vector<InstanceGraph::Step>& onward) {
      sids.insert(trim(node.attribute("sid")));
      for (const Element* child = node.first_child(); child; child = child->next()) ++steps;
      add_node_steps(node, onward,
                     [&](const Element& instance) { return resolve_instance(inspection, instance); });
      return InstanceGraph::Kind::ordinary;
    };
    InstanceGraph graph;
    for (const Element* root : roots) graph.add({root, root}, lead, [](auto) {});
  }
};

/// The sids of the joints of the skin that `instance` instances.
std::span<const std::string_view> joint_sids(Inspection& inspection, const Element& instance) {
  struct JointSids {
    std::span<const std::string_view> words;
  };
  const Element* controller = resolve_instance(inspection, instance);
  const Element* skin = controller ? deformer_of(inspection, *controller) : nullptr;
  if (!skin) return {};
  const auto find = [&] {
    const Element* joints = skin->child("joints");
    const Source* source = joints ? input_source(inspection, *joints, "JOINT") : nullptr;
    const bool are_sids = source && source->array && source->array->is("Name_array");
    return are_sids ? JointSids{words_of(inspection, *source)} : JointSids{};
  };
  return inspection.remember<JointSids>(*skin, find).words;
}

}  // namespace

void check_skeleton(Inspection& inspection, const Element& instance) {
  std::vector<const Element*> roots;
  bool roots_resolve = true;
  for (const Element& skeleton : instance.children("skeleton")) {
    roots.push_back(check_url(inspection, skeleton, skeleton.text(), target_kinds(skeleton, {})));
    roots_resolve = roots_resolve && roots.back();
  }
  const auto joints = joint_sids(inspection, instance);
  auto& search = inspection.state<SkeletonSearch>();
  if (joints.empty() || !roots_resolve) return;
  if (search.is_spent(inspection)) {
    if (!search.checked_without_skeleton.insert(joints.data()).second) return;
    roots.clear();
  }
  if (!roots.empty()) search.start_at(inspection, roots);
  search.steps += joints.size();
  const NameSet& in_reach = roots.empty() ? node_names(inspection).sids : search.sids;
  std::optional<std::string_view> misplaced;
  for (const auto joint : joints) {
    if (in_reach.contains(joint)) continue;
    const NodeNames& anywhere = node_names(inspection);
    if (!anywhere.sids.contains(joint) && !anywhere.ids_and_names.contains(joint)) {
      inspection.report(codes::unresolved_joint, instance, "no node has the sid of the skin's joint {}",
                        quote(joint));
      return;
    }
    if (!misplaced) misplaced = joint;
  }
  // Readers commonly fall back on the whole scene, and on ids and names.
  if (!misplaced) return;
  inspection.warn(codes::unresolved_joint, instance, "the skin's joint {} is {}", quote(*misplaced),
                  node_names(inspection).sids.contains(*misplaced) ? "a node outside its <skeleton>"
                                                                   : "the id or name of a node, not its sid");
}

}  // namespace daekit::rules
