#include "live/objects.hpp"

#include <fmt/format.h>

#include "contact/overlap.hpp"
#include "contact/solids.hpp"
#include "linkage/internal/dofs.hpp"
#include "linkage/internal/shape_sizes.hpp"
#include "live/graft.hpp"
#include "posing/names.hpp"
#include "scene/extent.hpp"
#include "support/text.hpp"

namespace daekit::live {
namespace {

/// No pose or size comes near overflowing below this.
constexpr double largest_number = 1e15;

template <class Numbers>
void require_tame(const Numbers& numbers) {
  if (!(numbers.array().abs() <= largest_number).all()) refuse("a number must lie between -1e15 and 1e15");
}

void apply(const MaterialChange& change, Material& material) {
  if (change.diffuse && material.shading == Shading::constant)
    material = {.name = material.name, .opacity = material.opacity};
  const auto set = [](const std::optional<Eigen::Vector3d>& given, Eigen::Vector4d& colour,
                      std::optional<Texture>& texture) {
    if (!given) return;
    colour.head<3>() = *given;
    texture.reset();
  };
  set(change.diffuse, material.diffuse, material.diffuse_texture);
  set(change.emission, material.emission, material.emission_texture);
  set(change.specular, material.specular, material.specular_texture);
  if ((change.specular || change.shininess) && material.shading == Shading::lambert)
    material.shading = Shading::phong;
  material.shininess = change.shininess.value_or(material.shininess);
  material.opacity = change.opacity.value_or(material.opacity);
}

Eigen::Affine3d stretch_between(const Eigen::Vector3d& from, const Eigen::Vector3d& to, const Pose& frame) {
  const Eigen::Vector3d factors = (from.array() > 0).select(to.cwiseQuotient(from), 1);
  return frame * Eigen::Scaling(factors) * frame.inverse();
}

}  // namespace

void refuse(const std::string& fault) { throw std::invalid_argument(fault); }

Objects::Objects(Linkage linkage) : linkage_(std::move(linkage)) {
  adopt();
  mechanisms_.add(linkage_);
}

void Objects::adopt() {
  while (ids_.size() < linkage_.links().size()) moved_.insert(moved_.end(), ids_.emplace_back(++last_id_));
  is_gone_.resize(ids_.size());
  links_by_name_.forget_answers();
  joints_by_name_.forget_answers();
  ++edits_.any;
  ++edits_.solids;
}

const Linkage& Objects::purged() {
  if (gone_ == 0) return linkage_;
  std::vector<LinkId> roots;
  for (const LinkId link : linkage_.links()) {
    const LinkId carrier = linkage_.carrier(link);
    if (is_gone_[link.index] && !(carrier && is_gone_[carrier.index])) roots.push_back(link);
  }
  linkage_.remove_all(roots);
  std::size_t kept = 0;
  for (std::size_t k = 0; k < ids_.size(); ++k) {
    if (!is_gone_[k]) ids_[kept++] = ids_[k];
  }
  ids_.resize(kept);
  is_gone_.assign(kept, false);
  gone_ = 0;
  links_by_name_ = {};
  joints_by_name_ = {};
  ++edits_.layout;
  return linkage_;
}

void Objects::disturb(ObjectId object) {
  for (const ObjectId top : object == 0 ? children(0) : std::vector{object}) moved_.insert(top);
}

void Objects::note_moves(std::span<const LinkId> links) {
  for (const LinkId link : links) moved_.insert(id_of(link));
  ++edits_.any;
}

std::map<ObjectId, Pose> Objects::take_moved() {
  std::map<ObjectId, Pose> poses;
  for (const ObjectId top : std::exchange(moved_, {})) {
    if (poses.contains(top) || !exists(top)) continue;
    for (const ObjectId object : subtree(top)) {
      const LinkId link = link_of(object);
      poses[object] = object == top
                          ? world_pose(top)
                          : poses.at(id_of(linkage_.carrier(link))) * linkage_.carrier_from_link(link);
    }
  }
  return poses;
}

bool Objects::exists(ObjectId object) const {
  const auto found = std::lower_bound(ids_.begin(), ids_.end(), object);
  return object == 0 || (found != ids_.end() && *found == object &&
                         !is_gone_[static_cast<std::size_t>(found - ids_.begin())]);
}

LinkId Objects::link_of(ObjectId object) const {
  if (!exists(object))
    throw std::out_of_range(object <= last_id_ ? "the object has been deleted" : "there is no such object");
  if (object == 0) return {};
  return {static_cast<std::uint32_t>(std::lower_bound(ids_.begin(), ids_.end(), object) - ids_.begin())};
}

LinkId Objects::link_to_edit(ObjectId object) const {
  if (object == 0) refuse("the scene itself cannot be changed, but its children can");
  return link_of(object);
}

std::string Objects::path(ObjectId object) const {
  return object == 0 ? "/" : linkage().path(link_of(object));
}

std::vector<ObjectId> Objects::ids_of(std::span<const LinkId> links) const {
  std::vector<ObjectId> found;
  for (const LinkId link : links) {
    if (!is_gone_[link.index]) found.push_back(id_of(link));
  }
  return found;
}

std::vector<ObjectId> Objects::children(ObjectId object) const {
  return ids_of(linkage_.children(link_of(object)));
}

std::vector<ObjectId> Objects::subtree(ObjectId object) const {
  std::vector<ObjectId> found = ids_of(linkage_.depth_first(link_of(object)));
  if (object == 0) found.insert(found.begin(), 0);
  return found;
}

Pose Objects::world_pose(ObjectId object) const {
  Pose pose = Pose::Identity();
  for (LinkId link = link_of(object); link; link = linkage().carrier(link))
    pose = linkage().carrier_from_link(link) * pose;
  return pose;
}

std::optional<ObjectId> Objects::find(std::string_view name, ObjectId from) const {
  if (name == "/") return 0;
  const LinkId link = links_by_name_.nearest(linkage_, name, link_of(from));
  return link ? std::optional(id_of(link)) : std::nullopt;
}

DofId Objects::find_dof(std::string_view name, ObjectId from) const {
  const auto joint_named = [&](std::string_view text) {
    if (!text.empty()) return joints_by_name_.nearest(linkage_, text, link_of(from));
    const JointId own = from == 0 ? JointId() : linkage().parent_joint(link_of(from));
    if (!own || is_weld(linkage(), own)) refuse(quote(path(from)) + " has no joint of its own that moves");
    return own;
  };
  std::size_t end = name.size();
  JointId joint = joint_named(name);
  if (const std::size_t mark = name.find_last_of(".:"); !joint && mark != std::string_view::npos)
    joint = joint_named(name.substr(0, end = mark));
  Reporter reporter;
  const std::vector<DofId> dofs = resolve_dofs(
      linkage(), joint ? linkage().path(joint).append(name.substr(end)) : std::string(name), reporter);
  if (dofs.empty()) refuse(reporter.take().front().message);
  if (dofs.size() > 1)
    refuse(fmt::format("the joint has several values; add one of {}, as in {}",
                       component_list(linkage()[joint]),
                       quote(dof_name(linkage(), dofs.back(), std::string(name)))));
  return dofs.front();
}

MoveOutcome Objects::move_joint(DofId dof, double value) {
  require_tame(Eigen::Vector<double, 1>(value));
  const Dof& given = linkage()[dof];
  if (linkage().coupling(dof)) refuse(quote(dof_label(linkage(), dof)) + " follows other joints");
  double allowed = value;
  if (given.lower != given.upper) allowed = std::fmin(std::fmax(value, given.lower), given.upper);
  std::vector<LinkId> moved;
  const MoveOutcome outcome = mechanisms_.move(linkage_, {dof, allowed}, moved);
  note_moves(moved);
  return outcome == MoveOutcome::arrived && allowed != value ? MoveOutcome::blocked : outcome;
}

bool Objects::set_pose(ObjectId object, const Pose& parent_from_object) {
  require_tame(parent_from_object.matrix());
  const LinkId link = link_to_edit(object);
  const Linkage& model = linkage_;
  const JointId joint = model.parent_joint(link);
  if (joint && !is_fixed(model, joint)) {
    Mobility wanted = model[joint].mobility;
    const MobilityFit fit = fit_mobility(model[joint], parent_from_object);
    wanted.set_six_values(fit.values);
    bool is_whole = fit.error.rotation < 1e-6 &&
                    fit.error.translation <= 1e-6 * (1 + parent_from_object.translation().norm());
    for (DofId dof{joint}; dof.index < wanted.size(); ++dof.index) {
      if (!is_held(model, dof) || wanted.size() == 1) is_whole &= set_joint(dof, wanted[dof.index].value);
    }
    return is_whole;
  }
  std::vector<LinkId> moved;
  const bool has_arrived = mechanisms_.place(linkage_, link, parent_from_object, moved);
  note_moves(moved);
  return has_arrived;
}

void Objects::set_material(ObjectId object, const MaterialChange& change) {
  const auto is_share = [](double part) { return part >= 0 && part <= 1; };
  for (const auto& colour : {change.diffuse, change.emission, change.specular}) {
    if (colour && !std::all_of(colour->begin(), colour->end(), is_share))
      refuse("the parts of a colour must lie between 0 and 1");
  }
  if (!is_share(change.opacity.value_or(1))) refuse("the opacity must lie between 0 and 1");
  if (!is_share(change.shininess.value_or(0) / largest_number)) refuse("the shininess must not be negative");
  const LinkId link = link_to_edit(object);
  for (std::size_t index = 0; index < linkage().widgets(link).size(); ++index) {
    Widget widget = linkage().widgets(link)[index];
    for (std::shared_ptr<const Material>& shared : widget.materials) {
      Material own = *shared;
      apply(change, own);
      shared = std::make_shared<const Material>(std::move(own));
    }
    linkage_.replace_widget(link, index, std::move(widget));
  }
  ++edits_.any;
}

std::optional<CollisionShape> Objects::shape(ObjectId object, std::size_t index) const {
  const LinkId link = link_of(object);
  if (!link) return std::nullopt;
  const std::span<const CollisionShape> shapes = linkage().shapes(link);
  if (index < shapes.size()) {
    CollisionShape found = shapes[index];
    if (has_mesh(found.kind)) found.size = box_around(found).sizes();
    return found;
  }
  Eigen::AlignedBox3d box;
  for (const Widget& widget : linkage().widgets(link)) {
    if (!widget.mesh->positions.empty())
      box.extend(bounds_of(*widget.mesh).transformed(widget.link_from_mesh));
  }
  if (index > 0 || box.isEmpty() || !box.sizes().allFinite()) return std::nullopt;
  return CollisionShape{.kind = ShapeKind::mesh, .size = box.sizes()};
}

void Objects::set_shape(ObjectId object, std::size_t index, const ShapeChange& change) {
  const LinkId link = link_to_edit(object);
  const std::optional<CollisionShape> old = shape(object, index);
  if (!old) refuse(fmt::format("{} has no shape {}", quote(path(object)), index + 1));
  const bool has_size = old->kind == ShapeKind::box || has_mesh(old->kind);
  if ((change.size && !has_size) || (change.radius && !has_radius(old->kind)) ||
      (change.length && !has_length(old->kind)) || old->kind == ShapeKind::plane)
    refuse(fmt::format("a {} has {}", to_string(old->kind),
                       has_size                ? "only a size"
                       : has_length(old->kind) ? "only a radius and a length"
                       : has_radius(old->kind) ? "only a radius"
                                               : "no sizes"));
  const Eigen::Vector3d size = change.size.value_or(Eigen::Vector3d::Ones());
  const Eigen::Vector<double, 5> numbers(size.x(), size.y(), size.z(), change.radius.value_or(1),
                                         change.length.value_or(1));
  require_tame(numbers);
  if (numbers.minCoeff() < 1 / largest_number) refuse("a size must be above 0");
  CollisionShape made = *old;
  made.size = change.size.value_or(made.size);
  made.radius = change.radius.value_or(made.radius);
  made.length = change.length.value_or(made.length);
  const auto extent = [&](const CollisionShape& one) {
    return has_size ? one.size : box_around(one).sizes().eval();
  };
  const Eigen::Affine3d stretch = stretch_between(extent(*old), extent(made), old->link_from_shape);

  Linkage& model = linkage_;
  std::vector<CollisionShape> shapes(model.shapes(link).begin(), model.shapes(link).end());
  if (!shapes.empty())
    shapes[index] = has_mesh(made.kind) ? Solids().transformed(shapes[index], stretch) : made;
  if (!std::all_of(shapes.begin(), shapes.end(), has_extent)) refuse("the shape would have no extent");
  for (std::size_t count = shapes.size(); count > 0; --count) model.remove_shape(link, count - 1);
  for (const CollisionShape& one : shapes) model.add_shape(link, one);
  for (std::size_t place = 0; shapes.size() <= 1 && place < model.widgets(link).size(); ++place) {
    Widget widget = model.widgets(link)[place];
    widget.link_from_mesh = stretch * widget.link_from_mesh;
    model.replace_widget(link, place, std::move(widget));
  }
  edits_ = {edits_.any + 1, edits_.solids + 1, edits_.layout + 1};
  disturb(object);
}

ObjectId Objects::add(const Linkage& part, const std::string& name, ObjectId parent,
                      const Pose& parent_from_part) {
  require_tame(parent_from_part.matrix());
  const LinkId ground{static_cast<std::uint32_t>(ids_.size())};
  const std::size_t closures = linkage_.closures().size();
  try {
    graft(linkage_, part, name, link_of(parent), parent_from_part);
  } catch (const std::logic_error&) {
    if (linkage_.links().size() > ground.index) linkage_.remove(ground);
    throw;
  }
  adopt();
  mechanisms_.add(linkage_, ground, closures);
  return id_of(ground);
}

/// Renumbering takes a time in proportion to the world, so it waits until half of the links have gone. Until
/// then they only give up their names.
void Objects::remove(ObjectId object) {
  static_cast<void>(link_to_edit(object));
  std::vector<LinkId> links;
  for (const ObjectId below : subtree(object)) links.push_back(link_of(below));
  const std::optional<std::vector<JointId>> closures = mechanisms_.remove(linkage_, links);
  const auto give_up_name = [this](auto id) {
    if (id) linkage_.rename(id, fmt::format("\u2020{}\u2020", id.index));
  };
  for (const JointId closure : closures.value_or(std::vector<JointId>())) give_up_name(closure);
  for (const LinkId link : links) {
    is_gone_[link.index] = true;
    give_up_name(link);
    give_up_name(linkage_.parent_joint(link));
    if (linkage_.ground(linkage_.sublinkage_of(link)) == link) give_up_name(linkage_.sublinkage_of(link));
  }
  gone_ += links.size();
  adopt();
  if (!closures || gone_ > count()) purged();
  if (closures) return;
  mechanisms_ = {};
  mechanisms_.add(linkage_);
}

}  // namespace daekit::live
