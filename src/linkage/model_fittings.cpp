// The subframes, widgets and collision shapes of a Linkage's links.
#include <utility>

#include "linkage/internal/shape_sizes.hpp"
#include "linkage/model_data.hpp"

namespace daekit {
namespace {

using CheckedMeshes = std::unordered_map<const Mesh*, std::weak_ptr<const Mesh>>;

void check_once(const std::shared_ptr<const Mesh>& mesh, CheckedMeshes& checked) {
  if (std::weak_ptr<const Mesh>& known = checked[mesh.get()]; known.expired()) {
    check_mesh(*mesh);
    known = mesh;
  }
}

void complete_widget(Widget& widget, CheckedMeshes& checked) {
  linkage::require(widget.mesh != nullptr, "a widget needs a mesh");
  check_once(widget.mesh, checked);
  widget.materials.resize(widget.mesh->parts.size());
  for (std::shared_ptr<const Material>& material : widget.materials) {
    if (!material) material = default_material();
  }
}

}  // namespace

void Linkage::Data::for_each_joint_end(LinkId link,
                                       const std::function<void(std::string&, Pose&, bool)>& visit) {
  for (linkage::JointRecord& record : joints) {
    if (record.parent == link) visit(record.joint.parent_subframe, record.joint.mobility_to_parent, false);
    if (record.child == link) visit(record.joint.child_subframe, record.joint.child_to_mobility, true);
  }
}

std::span<const Subframe> Linkage::subframes(LinkId link) const { return data_->at(link).subframes; }

const Subframe* Linkage::find_subframe(LinkId link, std::string_view name) const {
  const std::span<const Subframe> all = subframes(link);
  const std::optional<std::uint32_t> index = data_->subframe_names.find(link.index, name);
  return index ? &all[*index] : nullptr;
}

const Subframe& Linkage::add_subframe(LinkId link, Subframe subframe) {
  std::vector<Subframe>& all = data_->at(link).subframes;
  subframe.name = data_->subframe_names.claim(link.index, subframe.name, "subframe",
                                              static_cast<std::uint32_t>(all.size()));
  return all.emplace_back(std::move(subframe));
}

void Linkage::replace_subframe(LinkId link, std::size_t index, Subframe subframe) {
  Subframe& stored = linkage::checked_item(data_->at(link).subframes, index);
  data_->subframe_names.release(link.index, stored.name);
  subframe.name =
      data_->subframe_names.claim(link.index, subframe.name, "subframe", static_cast<std::uint32_t>(index));
  data_->for_each_joint_end(link, [&](std::string& name, Pose& transform, bool on_child) {
    if (name != stored.name) return;
    name = subframe.name;
    transform = on_child ? subframe.pose.inverse() : subframe.pose;
  });
  stored = std::move(subframe);
}

void Linkage::remove_subframe(LinkId link, std::size_t index) {
  std::vector<Subframe>& all = data_->at(link).subframes;
  const std::string& removed = linkage::checked_item(all, index).name;
  data_->subframe_names.release(link.index, removed);
  data_->for_each_joint_end(link, [&](std::string& name, Pose&, bool) {
    if (name == removed) name.clear();
  });
  all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
  for (; index < all.size(); ++index) {
    data_->subframe_names.reassign(link.index, all[index].name, static_cast<std::uint32_t>(index));
  }
}

std::span<const Widget> Linkage::widgets(LinkId link) const { return data_->at(link).widgets; }

const Widget& Linkage::add_widget(LinkId link, Widget widget) {
  std::vector<Widget>& all = data_->at(link).widgets;
  complete_widget(widget, data_->checked_meshes);
  widget.name = data_->widget_names.claim(link.index, widget.name, "widget", 0);
  return all.emplace_back(std::move(widget));
}

void Linkage::replace_widget(LinkId link, std::size_t index, Widget widget) {
  Widget& stored = linkage::checked_item(data_->at(link).widgets, index);
  complete_widget(widget, data_->checked_meshes);
  data_->widget_names.release(link.index, stored.name);
  widget.name = data_->widget_names.claim(link.index, widget.name, "widget", 0);
  stored = std::move(widget);
}

void Linkage::remove_widget(LinkId link, std::size_t index) {
  std::vector<Widget>& all = data_->at(link).widgets;
  data_->widget_names.release(link.index, linkage::checked_item(all, index).name);
  all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
}

std::string_view to_string(ShapeKind kind) { return shape_kind_names.at(static_cast<std::size_t>(kind)); }

std::span<const CollisionShape> Linkage::shapes(LinkId link) const { return data_->at(link).shapes; }

void Linkage::add_shape(LinkId link, CollisionShape shape) {
  std::vector<CollisionShape>& all = data_->at(link).shapes;
  linkage::require(has_extent(shape), "a collision shape needs positive sizes, or a mesh with a vertex");
  if (shape.mesh) check_once(shape.mesh, data_->checked_meshes);
  all.push_back(std::move(shape));
}

void Linkage::remove_shape(LinkId link, std::size_t index) {
  std::vector<CollisionShape>& all = data_->at(link).shapes;
  static_cast<void>(linkage::checked_item(all, index));
  all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
}

}  // namespace daekit
