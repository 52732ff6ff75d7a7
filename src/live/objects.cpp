#include "live/objects.hpp"

#include <fmt/format.h>

#include <set>

#include "contact/overlap.hpp"
#include "contact/solids.hpp"
#include "linkage/internal/dofs.hpp"
#include "linkage/internal/shape_sizes.hpp"
#include "live/graft.hpp"
#include "posing/names.hpp"
#include "scene/extent.hpp"
#include "scene/nodes.hpp"
#include "support/text.hpp"

namespace daekit::live {
namespace {

/// No pose or size comes near overflowing below this.
constexpr double largest_number = 1e15;

template <class Numbers>
void require_tame(const Numbers& numbers) {
  if (!(numbers.array().abs() <= largest_number).all()) refuse("a number must lie between -1e15 and 1e15");
}

LinkId holder_of(const Linkage&, LinkId link) { return link; }
LinkId holder_of(const Linkage& linkage, JointId joint) { return linkage.child(joint); }

std::string_view without_suffix(std::string_view name) {
  const std::size_t bar = name.rfind('_');
  return bar != std::string_view::npos && is_digits(name.substr(bar + 1)) ? name.substr(0, bar) : name;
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

Objects::Objects(Linkage linkage) { renumber(std::move(linkage)); }

void Objects::renumber(Linkage linkage) {
  while (ids_.size() < linkage.links().size()) ids_.push_back(++last_id_);
  sliders_.emplace(std::move(linkage));
  found_.clear();
  edits_ = {edits_.any + 1, edits_.poses + 1, edits_.solids + 1};
}

bool Objects::exists(ObjectId object) const {
  return object == 0 || std::binary_search(ids_.begin(), ids_.end(), object);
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

std::vector<ObjectId> Objects::subtree(ObjectId object) const {
  std::vector<ObjectId> found(object == 0 ? 1 : 0);
  for (const LinkId link : linkage().depth_first(link_of(object))) found.push_back(id_of(link));
  return found;
}

Pose Objects::world_pose(ObjectId object) const {
  Pose pose = Pose::Identity();
  for (LinkId link = link_of(object); link; link = linkage().carrier(link))
    pose = linkage().carrier_from_link(link) * pose;
  return pose;
}

template <class IdType>
IdType Objects::nearest(IdRange<IdType> items, std::string_view name, ObjectId from) const {
  constexpr std::size_t most_remembered = 10'000;
  const std::tuple key(std::is_same_v<IdType, LinkId>, from, std::string(name));
  if (const auto known = found_.find(key); known != found_.end()) return {known->second};
  const Linkage& model = linkage();
  std::map<LinkId, std::size_t> steps_up;
  for (LinkId link = link_of(from); link; link = model.carrier(link)) steps_up.emplace(link, steps_up.size());
  steps_up.emplace(LinkId(), steps_up.size());
  const std::string tail = name.starts_with('/') ? "" : '/' + std::string(name);
  std::pair<std::pair<std::size_t, bool>, IdType> best{{steps_up.size(), true}, {}};
  for (const IdType item : items) {
    const std::string_view own = model.name(item);
    const bool is_exact =
        name.ends_with(own) && (tail.empty() ? model.path(item) == name : model.path(item).ends_with(tail));
    if (!is_exact && without_suffix(own) != name) continue;
    LinkId above = holder_of(model, item);
    while (!steps_up.contains(above)) above = model.carrier(above);
    best = std::min(best, {{steps_up.at(above), !is_exact}, item});
  }
  if (found_.size() == most_remembered) found_.clear();
  if (best.second) found_.emplace(key, best.second.index);
  return best.second;
}

std::optional<ObjectId> Objects::find(std::string_view name, ObjectId from) const {
  if (name == "/") return 0;
  const LinkId link = nearest(linkage().links(), name, from);
  return link ? std::optional(id_of(link)) : std::nullopt;
}

DofId Objects::find_dof(std::string_view name, ObjectId from) const {
  const auto joint_named = [&](std::string_view text) {
    if (!text.empty()) return nearest(linkage().joints(), text, from);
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

bool Objects::set_joint(DofId dof, double value) {
  require_tame(Eigen::Vector<double, 1>(value));
  const Dof& given = linkage()[dof];
  if (linkage().coupling(dof)) refuse(quote(dof_label(linkage(), dof)) + " follows other joints");
  double allowed = value;
  if (given.lower != given.upper) allowed = std::fmin(std::fmax(value, given.lower), given.upper);
  ++edits_.any;
  ++edits_.poses;
  return sliders_->move(dof, allowed) && allowed == value;
}

bool Objects::set_pose(ObjectId object, const Pose& parent_from_object) {
  require_tame(parent_from_object.matrix());
  const LinkId link = link_to_edit(object);
  Linkage& model = sliders_->frames();
  ++edits_.any;
  ++edits_.poses;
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
  const Pose before = model.carrier_from_link(link);
  move_link(model, link, parent_from_object);
  if (model.closures().empty()) return true;
  const Solution solution = solve(without_goals(model), {.restarts = 0});
  if (solution.converged) set_all_values(model, solution.values);
  if (!solution.converged) move_link(model, link, before);
  return solution.converged;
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
    sliders_->editable_linkage().replace_widget(link, index, std::move(widget));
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

  Linkage& model = sliders_->editable_linkage();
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
  edits_ = {edits_.any + 1, edits_.poses + 1, edits_.solids + 1};
}

ObjectId Objects::add(const Linkage& part, const std::string& name, ObjectId parent,
                      const Pose& parent_from_part) {
  require_tame(parent_from_part.matrix());
  Linkage grown = linkage();
  const LinkId ground = graft(grown, part, name, link_of(parent), parent_from_part);
  renumber(std::move(grown));
  return id_of(ground);
}

void Objects::remove(ObjectId object) {
  const LinkId link = link_to_edit(object);
  const std::vector<ObjectId> below = subtree(object);
  const std::set<ObjectId> gone(below.begin(), below.end());
  Linkage rest = std::move(sliders_->frames());
  rest.remove(link);
  std::erase_if(ids_, [&](ObjectId id) { return gone.contains(id); });
  renumber(std::move(rest));
}

}  // namespace daekit::live
