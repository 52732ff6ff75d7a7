// What a Linkage stores.
#pragma once

#include <daekit/linkage/model.hpp>
#include <deque>
#include <stdexcept>
#include <unordered_map>

#include "linkage/internal/require.hpp"
#include "linkage/names.hpp"

namespace daekit {
namespace linkage {

/// The ends of the list of what a link, or the world, carries.
struct Children {
  LinkId first;
  LinkId last;
};

struct LinkRecord {
  Link link;
  std::string name;
  SublinkageId sublinkage;
  JointId joint;
  LinkId carrier;
  LinkId previous_sibling;
  LinkId next_sibling;
  Children children;
  std::vector<JointId> closures;
  std::vector<Subframe> subframes;
  std::vector<Widget> widgets;
  std::vector<CollisionShape> shapes;
};

struct JointRecord {
  Joint joint;
  std::string name;
  LinkId parent;
  LinkId child;
  bool is_closure = false;
};

struct SublinkageRecord {
  Sublinkage sublinkage;
  std::string name;
  SublinkageId parent;
  LinkId ground;
};

struct Coupling {
  Expression formula;
  std::vector<DofId> inputs;
};

template <class List>
auto& checked_item(List& list, std::size_t index) {
  if (index >= list.size()) throw std::out_of_range("daekit: the id or index is not in this linkage");
  return list[index];
}

}  // namespace linkage

struct Linkage::Data {
  // Deques keep references valid as they grow.
  std::deque<linkage::LinkRecord> links;
  std::deque<linkage::JointRecord> joints;
  std::deque<linkage::SublinkageRecord> sublinkages;
  std::vector<JointId> closures;
  std::vector<JointId> world_closures;
  linkage::Children world_children;
  std::unordered_map<std::uint32_t, Pose> placements;  ///< By link, for the links that have no joint.
  std::map<DofId, linkage::Coupling> couplings;
  std::map<DofId, std::size_t> readers;  ///< How many couplings read each DoF; no entry for none.

  // Scoped by sublinkage.
  linkage::Names link_names;
  linkage::Names joint_names;
  linkage::Names sublinkage_names;
  // Scoped by link. A widget's owner is not kept.
  linkage::Names subframe_names;
  linkage::Names widget_names;
  /// So that a mesh is checked once, however many widgets share it.
  std::unordered_map<const Mesh*, std::weak_ptr<const Mesh>> checked_meshes;

  linkage::LinkRecord& at(LinkId id) { return linkage::checked_item(links, id.index); }
  linkage::JointRecord& at(JointId id) { return linkage::checked_item(joints, id.index); }
  linkage::SublinkageRecord& at(SublinkageId id) { return linkage::checked_item(sublinkages, id.index); }
  linkage::Children& children_of(LinkId id) { return id ? at(id).children : world_children; }
  SublinkageId sublinkage_of(LinkId id) { return id ? at(id).sublinkage : SublinkageId{}; }

  /// Makes a link that is in no list the last child of `carrier`.
  void hang(LinkId link, LinkId carrier);
  void unhang(LinkId link);
  JointId add_joint(std::string_view name, LinkId parent, LinkId child, Joint&& joint, bool is_closure);
  /// Drops the marked links and joints, with the sublinkages and couplings that need them, and renumbers the
  /// rest. What stays must not hang from what goes.
  void compact(const std::vector<bool>& link_goes, const std::vector<bool>& joint_goes);
  /// Calls `visit(subframe name, transform, is on the child's side)` for each end of a joint at the link.
  void for_each_joint_end(LinkId link, const std::function<void(std::string&, Pose&, bool)>& visit);
};

}  // namespace daekit
