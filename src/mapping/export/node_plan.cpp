#include "mapping/export/node_plan.hpp"

#include <algorithm>
#include <unordered_map>

#include "linkage/internal/source_element.hpp"
#include "scene/nodes.hpp"
#include "schema/spelling.hpp"

namespace daekit::exporting {
namespace {

/// Whether it is what a node without an extra gets.
bool is_plain_joint(const Linkage& linkage, JointId id) {
  const Joint& joint = linkage[id];
  const auto is_welded = [](const Dof& dof) {
    return dof.lock == 0 && dof.value == 0 && dof.damping == 0 && dof.friction == 0 &&
           std::ranges::none_of(std::array{dof.lower, dof.upper, dof.target, dof.posture, dof.effort_limit,
                                           dof.velocity_limit},
                                is_set);
  };
  if (joint.mobility.type() != JointType::general ||
      !std::all_of(joint.mobility.begin(), joint.mobility.end(), is_welded))
    return false;
  for (DofId dof{id}; dof.index < joint.mobility.size(); ++dof.index) {
    if (linkage.coupling(dof)) return false;
  }
  return joint.child_to_mobility.matrix().isIdentity(0) && joint.parent_subframe.empty() &&
         joint.child_subframe.empty() && !joint.inverted && !joint.positioning_transforms_locked &&
         joint.springs == Springs::none && joint.flags == Flags() && joint.soft_goal_priority == 0 &&
         joint.soft_goal_weight == 1 && joint.properties.empty() &&
         linkage.name(id) == linkage.name(linkage.child(id)) + "_joint";
}

bool has_skin(const Scene& scene, LinkId link) {
  const auto is_skinned = [](const Shape& shape) { return shape.skin != nullptr; };
  return !scene.nodes.empty() && std::ranges::any_of(scene.nodes[link.index].shapes, is_skinned);
}

}  // namespace

bool is_plain(const Linkage& linkage, LinkId link) {
  const Link& own = linkage[link];
  if (own.mass_properties || own.flags != Flags() || !own.properties.empty() ||
      !linkage.shapes(link).empty() || linkage.ground(linkage.sublinkage_of(link)) == link)
    return false;
  const JointId joint = linkage.parent_joint(link);
  return linkage.carrier(link) ? joint && is_plain_joint(linkage, joint) : !joint;
}

bool needs_no_extras(const Linkage& linkage) {
  for (const LinkId link : linkage.links()) {
    if (!is_plain(linkage, link) || !linkage.subframes(link).empty()) return false;
  }
  return linkage.children({}).size() == 1 && linkage.closures().empty();
}

NodePlan::NodePlan(ExportContext& context, const Scene& scene, LinkId root, std::span<const LinkId> links,
                   bool with_kinematics)
    : scene_(scene), nodes_(scene.linkage.links().size()) {
  const Linkage& linkage = scene.linkage;
  const LinkId first = links.front();
  if (const SourceElementPtr& source = linkage[first].source_element; source && source->is_scene)
    scene_link_ = first;
  if (scene_link_ || !root)
    scene_source_ = scene_link_ ? linkage[first].source_element : linkage.source_element;
  scene_id_ = context.ids.claim(scene_source_, "scene");

  find_joints(links);
  for (const LinkId link : links) {
    if (const LinkId carrier = linkage.carrier(link)) nodes_[carrier.index].is_leaf = false;
    if (!linkage.subframes(link).empty()) nodes_[link.index].is_leaf = false;
  }
  for (const Camera& camera : scene.cameras) nodes_[camera.link.index].is_leaf = false;
  for (const Light& light : scene.lights) nodes_[light.link.index].is_leaf = false;
  if (!root && needs_world(links, with_kinematics)) top_ = Top::world;
  if (!root && !with_kinematics && fits_visual_scene(first)) top_ = Top::root;

  for (const LinkId link : links) {
    PlannedNode& node = nodes_[link.index];
    const bool is_in_paths = with_kinematics || node.is_joint || (link == first && top_ == Top::skip) ||
                             (!scene.nodes.empty() && !scene.nodes[link.index].transforms.empty());
    if (link == first && top_ == Top::root) continue;
    node.id = is_in_paths ? context.ids.claim_for_paths(source_of(link), linkage.name(link))
                          : context.ids.claim(source_of(link), linkage.name(link));
  }
  choose_sids(links);
}

SourceElementPtr NodePlan::source_of(LinkId link) const {
  return link == scene_link_ ? nullptr : scene_.linkage[link].source_element;
}

void NodePlan::find_joints(std::span<const LinkId> links) {
  for (const SceneNode& node : scene_.nodes) {
    for (const Shape& shape : node.shapes) {
      for (const Bone& bone : shape.bones) {
        if (bone.link) nodes_[bone.link.index].is_joint = true;
      }
    }
  }
  for (const LinkId link : links) {
    PlannedNode& node = nodes_[link.index];
    if (const SourceElementPtr source = source_of(link); source && source->is_joint) node.is_joint = true;
    if (const LinkId carrier = scene_.linkage.carrier(link))
      node.root_joint = nodes_[carrier.index].root_joint;
    if (!node.root_joint && node.is_joint) node.root_joint = link;
  }
}

/// Whether the first root's node cannot hold all else. It can hold further roots that have no joint, but not
/// the skins that have to leave their skeleton.
bool NodePlan::needs_world(std::span<const LinkId> links, bool with_kinematics) const {
  const Linkage& linkage = scene_.linkage;
  const auto has_skin_in_skeleton = [&](LinkId link) {
    return nodes_[link.index].root_joint && has_skin(scene_, link);
  };
  if (!linkage.closures({}).empty() || std::ranges::any_of(links, has_skin_in_skeleton)) return true;
  const std::vector<LinkId> roots = linkage.children({});
  const auto has_joint = [&](LinkId link) { return static_cast<bool>(linkage.parent_joint(link)); };
  return roots.size() > 1 &&
         (!scene_.nodes.empty() || with_kinematics || linkage.sublinkage_of(roots.front()) ||
          std::any_of(roots.begin() + 1, roots.end(), has_joint));
}

/// Whether the link came from a visual scene, and still has nothing that only a node can hold.
bool NodePlan::fits_visual_scene(LinkId root) const {
  const Linkage& linkage = scene_.linkage;
  if (root != scene_link_ || linkage.children({}).size() > 1 || !linkage.closures({}).empty()) return false;
  const auto is_on_it = [&](const auto& optic) { return optic.link == root; };
  return is_plain(linkage, root) && !linkage.children(root).empty() && linkage.widgets(root).empty() &&
         !linkage[root].behaviours && !nodes_[root.index].is_joint &&
         stored_transform(scene_, root).matrix().isIdentity(0) &&
         (scene_.nodes.empty() || scene_.nodes[root.index].transforms.empty()) &&
         std::ranges::none_of(scene_.cameras, is_on_it) && std::ranges::none_of(scene_.lights, is_on_it);
}

/// assimp looks for a joint among the names and ids first, so a sid stays only if no other node has it as
/// either.
void NodePlan::choose_sids(std::span<const LinkId> links) {
  std::unordered_map<std::string_view, LinkId> owners;
  for (const LinkId link : links) {
    const SourceElementPtr source = source_of(link);
    if (!source || !schema::is_name(source->sid) || source->sid.find('.') != std::string::npos) continue;
    // The transforms have such sids.
    if (!source->sid.starts_with("transform-") && !source->sid.starts_with("axis_"))
      owners.emplace(source->sid, link);
  }
  for (const LinkId link : links) {
    for (const std::string_view word :
         {std::string_view(nodes_[link.index].id), std::string_view(scene_.linkage.name(link))}) {
      if (const auto found = owners.find(word); found != owners.end() && found->second != link)
        owners.erase(found);
    }
    if (nodes_[link.index].is_joint) nodes_[link.index].sid = nodes_[link.index].id;
  }
  for (const auto& [sid, link] : owners) nodes_[link.index].sid = sid;
}

}  // namespace daekit::exporting
