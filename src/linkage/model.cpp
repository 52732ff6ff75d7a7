// A Linkage's contents, topology and names.
#include <algorithm>
#include <utility>

#include "linkage/model_data.hpp"

namespace daekit {
namespace {

template <class IdType>
IdType only_match(const std::vector<IdType>& matches) {
  return matches.size() == 1 ? matches.front() : IdType{};
}

/// Follows all but the last name of a path, which starts with `/`, and leaves the last in `path`.
std::optional<SublinkageId> enter_path(const linkage::Names& sublinkage_names, std::string_view& path) {
  SublinkageId scope;
  path.remove_prefix(1);
  for (std::size_t slash = path.find('/'); slash != std::string_view::npos; slash = path.find('/')) {
    const std::optional<std::uint32_t> inner = sublinkage_names.find(scope.index, path.substr(0, slash));
    if (!inner) return std::nullopt;
    scope = {*inner};
    path.remove_prefix(slash + 1);
  }
  return scope;
}

template <class IdType>
std::vector<IdType> find_named(const linkage::Names& names, const linkage::Names& sublinkage_names,
                               IdRange<SublinkageId> sublinkages, std::string_view text) {
  std::vector<IdType> matches;
  const auto look_in = [&](SublinkageId scope) {
    if (const std::optional<std::uint32_t> owner = names.find(scope.index, text)) matches.push_back({*owner});
  };
  if (!text.starts_with('/')) {
    look_in({});
    for (const SublinkageId scope : sublinkages) look_in(scope);
  } else if (const std::optional<SublinkageId> scope = enter_path(sublinkage_names, text)) {
    look_in(*scope);
  }
  return matches;
}

}  // namespace

std::string_view to_string(UpAxis axis) {
  constexpr std::array<std::string_view, 3> names{"X_UP", "Y_UP", "Z_UP"};
  return names.at(static_cast<std::size_t>(axis));
}

Linkage::Linkage() : data_(std::make_unique<Data>()) {}

Linkage::Linkage(const Linkage& other)
    : meter(other.meter),
      up_axis(other.up_axis),
      colours(other.colours),
      gravity(other.gravity),
      properties(other.properties),
      behaviours(other.behaviours),
      source_element(other.source_element),
      data_(std::make_unique<Data>(*other.data_)) {}

Linkage::Linkage(Linkage&& other) noexcept = default;
Linkage& Linkage::operator=(Linkage&& other) noexcept = default;
Linkage::~Linkage() = default;

Linkage& Linkage::operator=(const Linkage& other) {
  if (this != &other) *this = Linkage(other);
  return *this;
}

IdRange<LinkId> Linkage::links() const { return IdRange<LinkId>(data_->links.size()); }
IdRange<JointId> Linkage::joints() const { return IdRange<JointId>(data_->joints.size()); }
IdRange<SublinkageId> Linkage::sublinkages() const {
  return IdRange<SublinkageId>(data_->sublinkages.size());
}
std::span<const JointId> Linkage::closures() const { return data_->closures; }

const Link& Linkage::operator[](LinkId link) const { return data_->at(link).link; }
const Joint& Linkage::operator[](JointId joint) const { return data_->at(joint).joint; }
const Sublinkage& Linkage::operator[](SublinkageId sublinkage) const {
  return data_->at(sublinkage).sublinkage;
}
const Dof& Linkage::operator[](DofId dof) const { return (*this)[dof.joint].mobility[dof.index]; }
Link& Linkage::operator[](LinkId link) { return data_->at(link).link; }
Joint& Linkage::operator[](JointId joint) { return data_->at(joint).joint; }
Sublinkage& Linkage::operator[](SublinkageId sublinkage) { return data_->at(sublinkage).sublinkage; }
Dof& Linkage::operator[](DofId dof) { return (*this)[dof.joint].mobility[dof.index]; }

LinkId Linkage::parent(JointId joint) const { return data_->at(joint).parent; }
LinkId Linkage::child(JointId joint) const { return data_->at(joint).child; }
bool Linkage::is_closure(JointId joint) const { return data_->at(joint).is_closure; }
JointId Linkage::parent_joint(LinkId link) const { return data_->at(link).joint; }
LinkId Linkage::carrier(LinkId link) const { return data_->at(link).carrier; }

Pose Linkage::carrier_from_link(LinkId link) const {
  const JointId joint = parent_joint(link);
  return joint ? child_to_parent((*this)[joint]) : data_->placements.at(link.index);
}

std::vector<LinkId> Linkage::children(LinkId link) const {
  std::vector<LinkId> found;
  for (LinkId next = data_->children_of(link).first; next; next = data_->at(next).next_sibling) {
    found.push_back(next);
  }
  return found;
}

std::span<const JointId> Linkage::closures(LinkId parent) const {
  return parent ? data_->at(parent).closures : data_->world_closures;
}

std::vector<LinkId> Linkage::depth_first(LinkId root) const {
  std::vector<LinkId> order;
  if (!root) order.reserve(data_->links.size());
  for (LinkId link = root ? root : data_->world_children.first; link;) {
    order.push_back(link);
    LinkId next = data_->at(link).children.first;
    for (; !next && link != root; link = carrier(link)) next = data_->at(link).next_sibling;
    link = next;
  }
  return order;
}

SublinkageId Linkage::sublinkage_of(LinkId link) const { return data_->sublinkage_of(link); }
SublinkageId Linkage::sublinkage_of(JointId joint) const { return sublinkage_of(parent(joint)); }
SublinkageId Linkage::parent(SublinkageId sublinkage) const { return data_->at(sublinkage).parent; }

LinkId Linkage::ground(SublinkageId sublinkage) const {
  return sublinkage ? data_->at(sublinkage).ground : LinkId{};
}

const std::string& Linkage::name(LinkId link) const { return data_->at(link).name; }
const std::string& Linkage::name(JointId joint) const { return data_->at(joint).name; }
const std::string& Linkage::name(SublinkageId sublinkage) const { return data_->at(sublinkage).name; }

std::string Linkage::path(LinkId link) const {
  if (!link) return "/";
  const SublinkageId scope = sublinkage_of(link);
  return (scope ? path(scope) : "") + '/' + name(link);
}

std::string Linkage::path(JointId joint) const {
  const SublinkageId scope = sublinkage_of(joint);
  return (scope ? path(scope) : "") + '/' + name(joint);
}

std::string Linkage::path(SublinkageId sublinkage) const {
  if (!sublinkage) return "/";
  std::string text;
  for (; sublinkage; sublinkage = parent(sublinkage)) {
    text.append(name(sublinkage).rbegin(), name(sublinkage).rend()) += '/';
  }
  std::reverse(text.begin(), text.end());
  return text;
}

std::vector<LinkId> Linkage::find_links(std::string_view path_or_name) const {
  return find_named<LinkId>(data_->link_names, data_->sublinkage_names, sublinkages(), path_or_name);
}

std::vector<JointId> Linkage::find_joints(std::string_view path_or_name) const {
  return find_named<JointId>(data_->joint_names, data_->sublinkage_names, sublinkages(), path_or_name);
}

LinkId Linkage::find_link(std::string_view path_or_name) const {
  return only_match(find_links(path_or_name));
}

JointId Linkage::find_joint(std::string_view path_or_name) const {
  return only_match(find_joints(path_or_name));
}

SublinkageId Linkage::find_sublinkage(std::string_view path) const {
  const linkage::Names& names = data_->sublinkage_names;
  return only_match(find_named<SublinkageId>(names, names, sublinkages(), path));
}

void Linkage::rename(LinkId link, std::string_view name) {
  linkage::LinkRecord& record = data_->at(link);
  data_->link_names.release(record.sublinkage.index, record.name);
  record.name = data_->link_names.claim(record.sublinkage.index, name, "link", link.index);
}

void Linkage::rename(JointId joint, std::string_view name) {
  linkage::JointRecord& record = data_->at(joint);
  const std::uint32_t scope = sublinkage_of(joint).index;
  const std::string fallback = record.is_closure ? "closure" : this->name(record.child) + "_joint";
  data_->joint_names.release(scope, record.name);
  record.name = data_->joint_names.claim(scope, name, fallback, joint.index);
}

void Linkage::rename(SublinkageId sublinkage, std::string_view name) {
  linkage::SublinkageRecord& record = data_->at(sublinkage);
  linkage::Names& names = data_->sublinkage_names;
  names.release(record.parent.index, record.name);
  record.name = names.claim(record.parent.index, name, this->name(record.ground), sublinkage.index);
}

}  // namespace daekit
