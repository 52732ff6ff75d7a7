// Adding, moving and removing links and joints.
#include <algorithm>
#include <utility>

#include "linkage/internal/dofs.hpp"
#include "linkage/model_data.hpp"
#include "linkage/motion.hpp"

namespace daekit {
namespace {

template <class IdType, class List>
IdType next_id(const List& list) {
  return {static_cast<std::uint32_t>(list.size())};
}

/// The new ids of the items that stay. It maps the null id, and those that go, to null.
template <class IdType>
class Renumbering {
 public:
  explicit Renumbering(const std::vector<bool>& goes) : ids_(goes.size()) {
    std::uint32_t next = 0;
    for (std::size_t k = 0; k < goes.size(); ++k) {
      if (!goes[k]) ids_[k] = {next++};
    }
  }
  IdType operator()(IdType old) const { return old ? ids_[old.index] : IdType{}; }

 private:
  std::vector<IdType> ids_;
};

Expression renumbered(const Expression& formula, const Renumbering<JointId>& new_id) {
  return with_inputs(formula, [&](DofId dof) { return Expression(DofId{new_id(dof.joint), dof.index}); });
}

}  // namespace

void Linkage::Data::hang(LinkId link, LinkId carrier) {
  linkage::LinkRecord& record = at(link);
  linkage::Children& siblings = children_of(carrier);
  record.carrier = carrier;
  record.previous_sibling = siblings.last;
  record.next_sibling = {};
  (siblings.last ? at(siblings.last).next_sibling : siblings.first) = link;
  siblings.last = link;
}

void Linkage::Data::unhang(LinkId link) {
  const linkage::LinkRecord& record = at(link);
  linkage::Children& siblings = children_of(record.carrier);
  (record.previous_sibling ? at(record.previous_sibling).next_sibling : siblings.first) = record.next_sibling;
  (record.next_sibling ? at(record.next_sibling).previous_sibling : siblings.last) = record.previous_sibling;
}

JointId Linkage::Data::add_joint(std::string_view name, LinkId parent, LinkId child, Joint&& joint,
                                 bool is_closure) {
  const auto id = next_id<JointId>(joints);
  const std::string fallback = is_closure ? "closure" : at(child).name + "_joint";
  std::string final_name = joint_names.claim(sublinkage_of(parent).index, name, fallback, id.index);
  joints.push_back({std::move(joint), std::move(final_name), parent, child, is_closure});
  if (is_closure) {
    closures.push_back(id);
    (parent ? at(parent).closures : world_closures).push_back(id);
  } else {
    at(child).joint = id;
  }
  return id;
}

void Linkage::Data::compact(const std::vector<bool>& link_goes, const std::vector<bool>& joint_goes) {
  std::vector<bool> sublinkage_goes;
  sublinkage_goes.reserve(sublinkages.size());
  for (const linkage::SublinkageRecord& record : sublinkages) {
    sublinkage_goes.push_back(link_goes[record.ground.index]);
  }
  const Renumbering<LinkId> new_link(link_goes);
  const Renumbering<JointId> new_joint(joint_goes);
  const Renumbering<SublinkageId> new_sublinkage(sublinkage_goes);
  Data old = std::exchange(*this, Data{});

  for (linkage::SublinkageRecord& record : old.sublinkages) {
    record.ground = new_link(record.ground);
    if (!record.ground) continue;
    record.parent = new_sublinkage(record.parent);
    sublinkage_names.claim(record.parent.index, record.name, {}, next_id<SublinkageId>(sublinkages).index);
    sublinkages.push_back(std::move(record));
  }
  for (const LinkId old_id : IdRange<LinkId>(old.links.size())) {
    const LinkId id = new_link(old_id);
    if (!id) continue;
    linkage::LinkRecord& record = links.emplace_back(std::move(old.at(old_id)));
    if (!record.joint) placements.emplace(id.index, old.placements.at(old_id.index));
    record.sublinkage = new_sublinkage(record.sublinkage);
    for (LinkId* other : {&record.carrier, &record.previous_sibling, &record.next_sibling,
                          &record.children.first, &record.children.last}) {
      *other = new_link(*other);
    }
    record.closures.clear();
    link_names.claim(record.sublinkage.index, record.name, {}, id.index);
    std::uint32_t index = 0;
    for (const Subframe& subframe : record.subframes)
      subframe_names.claim(id.index, subframe.name, {}, index++);
    for (const Widget& widget : record.widgets) widget_names.claim(id.index, widget.name, {}, 0);
  }
  world_children = {new_link(old.world_children.first), new_link(old.world_children.last)};
  for (const JointId id : IdRange<JointId>(old.joints.size())) {
    if (!new_joint(id)) continue;
    linkage::JointRecord& record = old.at(id);
    add_joint(record.name, new_link(record.parent), new_link(record.child), std::move(record.joint),
              record.is_closure);
  }

  const auto goes = [&](DofId dof) { return joint_goes[dof.joint.index]; };
  for (const auto& [dof, coupling] : old.couplings) {
    if (goes(dof) || std::any_of(coupling.inputs.begin(), coupling.inputs.end(), goes)) continue;
    const Expression formula = renumbered(coupling.formula, new_joint);
    const linkage::Coupling& kept =
        couplings[{new_joint(dof.joint), dof.index}] = {formula, formula.inputs()};
    for (const DofId input : kept.inputs) ++readers[input];
  }
}

LinkId Linkage::add_link(NewLink link) {
  const SublinkageId outer = sublinkage_of(link.parent);
  const auto id = next_id<LinkId>(data_->links);
  linkage::LinkRecord& record = data_->links.emplace_back();
  record.sublinkage = link.sublinkage ? next_id<SublinkageId>(data_->sublinkages) : outer;
  record.name = data_->link_names.claim(record.sublinkage.index, link.name, "link", id.index);
  if (link.sublinkage) {
    std::string name = data_->sublinkage_names.claim(outer.index, link.sublinkage_name, record.name,
                                                     record.sublinkage.index);
    data_->sublinkages.push_back({*std::move(link.sublinkage), std::move(name), outer, id});
  }
  data_->hang(id, link.joint ? link.parent : ground(outer));
  if (link.joint) {
    data_->add_joint(link.joint_name, link.parent, id, *std::move(link.joint), false);
  } else {
    data_->placements.emplace(id.index, link.ground_from_link);
  }
  return id;
}

JointId Linkage::add_closure(std::string_view name, LinkId parent, LinkId child, Joint joint) {
  linkage::require(child && child != parent, "a closure needs a child link other than its parent");
  data_->at(child);
  return data_->add_joint(name, parent, child, std::move(joint), true);
}

JointId Linkage::attach(LinkId link, LinkId parent, Joint joint, std::string_view name) {
  const linkage::LinkRecord& record = data_->at(link);
  linkage::require(sublinkage_of(parent) == sublinkage_of(record.carrier),
                   "a link cannot move to another sublinkage");
  if (parent != record.carrier) {
    // Only a link that carries something can be above `parent`.
    for (LinkId above = parent; above; above = record.children.first ? carrier(above) : LinkId{}) {
      linkage::require(above != link, "a link cannot hang from its own subtree");
    }
  }
  for (auto k = static_cast<std::uint32_t>(joint.mobility.size()); record.joint && k < 6; ++k) {
    const DofId lost{record.joint, k};
    linkage::require(!data_->couplings.contains(lost) && !data_->readers.contains(lost),
                     "the new joint lacks a DoF that a coupling involves");
  }

  if (parent != record.carrier) {
    data_->unhang(link);
    data_->hang(link, parent);
  }
  if (!record.joint) {
    data_->placements.erase(link.index);
    return data_->add_joint(name, parent, link, std::move(joint), false);
  }
  data_->at(record.joint).joint = std::move(joint);
  data_->at(record.joint).parent = parent;
  if (!name.empty()) rename(record.joint, name);
  return record.joint;
}

void Linkage::remove(JointId joint) {
  if (!is_closure(joint)) {
    const LinkId link = child(joint);
    const LinkId base = ground(sublinkage_of(joint));
    Pose base_from_link = Pose::Identity();
    for (LinkId above = link; above != base; above = carrier(above)) {
      base_from_link = linkage::compose(carrier_from_link(above), base_from_link);
    }
    data_->placements.emplace(link.index, base_from_link);
    data_->at(link).joint = {};
    data_->unhang(link);
    data_->hang(link, base);
  }
  std::vector<bool> joint_goes(joints().size());
  joint_goes[joint.index] = true;
  data_->compact(std::vector<bool>(links().size()), joint_goes);
}

void Linkage::remove(LinkId link) { remove_all({&link, 1}); }

void Linkage::remove_all(std::span<const LinkId> roots) {
  for (const LinkId root : roots) data_->at(root);
  for (const LinkId root : roots) data_->unhang(root);
  std::vector<bool> link_goes(links().size());
  for (const LinkId root : roots) {
    for (const LinkId carried : depth_first(root)) link_goes[carried.index] = true;
  }
  std::vector<bool> joint_goes;
  for (const linkage::JointRecord& record : data_->joints) {
    joint_goes.push_back(link_goes[record.child.index] || (record.parent && link_goes[record.parent.index]));
  }
  data_->compact(link_goes, joint_goes);
}

void Linkage::place(LinkId link, const Pose& ground_from_link) {
  linkage::require(!parent_joint(link), "a link that has a joint is placed by that joint");
  data_->placements.at(link.index) = ground_from_link;
}

}  // namespace daekit
