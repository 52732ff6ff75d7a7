#include "mapping/export/extras.hpp"

#include <numbers>

#include "linkage/internal/inertia.hpp"
#include "linkage/internal/shape_sizes.hpp"
#include "mapping/common/joints.hpp"
#include "support/text.hpp"

namespace daekit::exporting {
namespace {

using Numbers = NumberList<double>;

template <class Extra>
void write_flags(const Flags& flags, Extra& extra) {
  extra.explictly_visible(flags.visible);
  extra.explicitly_hidden(flags.hidden);
  extra.explicitly_highlighted(flags.highlighted);
  extra.explicitly_masked(flags.masked);
}

Placement numbers_of(const Pose& pose) {
  Placement::Numbers numbers{};
  // Adding 0 turns -0 into 0.
  Vector6d::Map(numbers.data()) = to_components(pose).array() + 0.0;
  return numbers;
}

bool is_at(const Subframe* subframe, const Pose& pose) {
  return subframe && subframe->pose.matrix().isApprox(pose.matrix(), 1e-12);
}

Numbers list_of(const Mobility& mobility, std::initializer_list<double Dof::*> fields) {
  Numbers list;
  for (const Dof& dof : mobility) {
    for (const auto field : fields) list.push_back(dof.*field);
  }
  return list;
}

template <class Range>
Numbers list_of(const Range& numbers) {
  Numbers list;
  list.assign(numbers.begin(), numbers.end());
  return list;
}

void write_unless_zero(const Numbers& list, xsd::cxx::tree::optional<Numbers>& element) {
  if (std::any_of(list.begin(), list.end(), [](double number) { return number != 0; })) element.set(list);
}

void write_if_set(const Numbers& list, xsd::cxx::tree::optional<Numbers>& element) {
  if (std::any_of(list.begin(), list.end(), is_set)) element.set(list);
}

/// One value if all are the same.
Numbers shortened(Numbers list) {
  if (std::adjacent_find(list.begin(), list.end(), std::not_equal_to()) == list.end()) list.resize(1);
  return list;
}

/// Whether the loader could take other values from the pose than the joint has.
bool needs_values(const Joint& joint, const Pose& child_to_parent) {
  constexpr double noise = 1e-10;
  const Vector6d values = joint.mobility.six_values();
  Joint fitted = joint;
  fit_values(fitted, child_to_parent);
  const bool differs =
      ((fitted.mobility.six_values() - values).array().abs() > noise * (1 + values.array().abs())).any();
  // At half a turn, rounding decides the direction.
  const bool on_the_edge = std::abs(values.tail<3>().norm() - std::numbers::pi) < noise;
  return (differs || on_the_edge) && same_pose(fitted, joint.mobility);
}

msim::mass_props_type mass_extra(const MassProperties& mass) {
  msim::mass_props_type extra(Numbers{mass.com.x(), mass.com.y(), mass.com.z()});
  if (mass.mass) extra.mass(*mass.mass);
  if (mass.inertia) {
    extra.inertia(list_of(inertia_entries(*mass.inertia)));
  }
  extra.com_widget_scale(mass.com_widget_scale);
  extra.com_widget_enabled(mass.com_widget_enabled);
  extra.subtree_com_widget_enabled(mass.subtree_com_widget_enabled);
  return extra;
}

}  // namespace

std::string xml_safe(std::string_view text) {
  constexpr std::string_view escaped_later = "&<>\"'\r\n\t";
  std::string safe;
  while (!text.empty()) {
    const std::size_t run = std::min(text.find_first_of(escaped_later), text.size());
    append_xml_text(safe, text.substr(0, run));
    safe += text.substr(run, 1);
    text.remove_prefix(std::min(run + 1, text.size()));
  }
  return safe;
}

void write_properties(const Properties& properties, xsd::cxx::tree::sequence<msim::property_type>& list) {
  for (const auto& [name, value] : properties) {
    list.push_back(std::make_unique<msim::property_type>(xml_safe(value), xml_safe(name)));
  }
}

msim::user_subframe_type subframe_extra(const Subframe& subframe) {
  msim::user_subframe_type extra(xml_safe(subframe.name));
  if (subframe.type) extra.subframe_type(xml_safe(*subframe.type));
  if (!subframe.connectable_subframe_types.empty()) {
    msim::words_type words;
    for (std::string type : subframe.connectable_subframe_types) {
      std::replace_if(type.begin(), type.end(), is_xml_space, '_');
      words.push_back(xml_safe(type));
    }
    extra.connectable_subframe_types(words);
  }
  if (!subframe.connectable_joint_types.empty()) {
    msim::joint_kinds_type kinds;
    for (const JointType type : subframe.connectable_joint_types)
      kinds.push_back(std::string(to_string(type)));
    extra.connectable_joint_types(kinds);
  }
  return extra;
}

msim::shape_type shape_extra(const CollisionShape& shape, const std::string& geometry) {
  msim::shape_type extra(std::string(to_string(shape.kind)));
  if (!shape.link_from_shape.matrix().isIdentity(0))
    extra.pose(list_of(*numbers_of(shape.link_from_shape).numbers()));
  if (shape.kind == ShapeKind::box) extra.size(list_of(shape.size));
  if (has_radius(shape.kind)) extra.radius(shape.radius);
  if (has_length(shape.kind)) extra.length(shape.length);
  if (has_mesh(shape.kind)) extra.geometry(geometry);
  if (is_set(shape.friction)) extra.friction(shape.friction);
  if (is_set(shape.static_friction)) extra.static_friction(shape.static_friction);
  if (is_set(shape.restitution)) extra.restitution(shape.restitution);
  return extra;
}

ExtraWriter::ExtraWriter(const Linkage& linkage, LinkId root, std::span<const LinkId> links)
    : linkage_(linkage), included_(linkage.links().size()) {
  for (const LinkId link : links) included_[link.index] = true;
  if (!linkage.closures().empty()) poses_ = world_poses(linkage);
  if (!root) return;
  SublinkageId outer = linkage.sublinkage_of(root);
  if (linkage.ground(outer) == root) outer = linkage.parent(outer);
  if (outer) outer_path_ = linkage.path(outer).size();
}

msim::link_type ExtraWriter::link_extra(LinkId link) const {
  msim::link_type extra;
  extra.name(xml_safe(linkage_.name(link)));
  write_flags(linkage_[link].flags, extra);
  write_properties(linkage_[link].properties, extra.property());
  if (const auto& mass = linkage_[link].mass_properties) extra.mass_props(mass_extra(*mass));
  if (const SublinkageId sublinkage = linkage_.sublinkage_of(link); linkage_.ground(sublinkage) == link) {
    msim::ground_link_type ground;
    ground.sublinkage_name(xml_safe(linkage_.name(sublinkage)));
    ground.sublinkage_disposition(std::string(to_string(linkage_[sublinkage].disposition)));
    write_properties(linkage_[sublinkage].properties, ground.property());
    extra.ground_link(ground);
  }
  if (const JointId joint = linkage_.parent_joint(link)) {
    auto typed =
        std::make_unique<msim::parent_joint_type>(child_placement(joint), parent_placement(joint),
                                                  std::string(to_string(linkage_[joint].mobility.type())));
    fill(*typed, joint, linkage_.carrier_from_link(link));
    extra.parent_joint(std::move(typed));
  }
  return extra;
}

msim::closure_type ExtraWriter::closure_extra(JointId closure) const {
  const LinkId child = linkage_.child(closure);
  msim::closure_type extra(child_placement(closure), parent_placement(closure),
                           std::string(to_string(linkage_[closure].mobility.type())),
                           xml_safe(linkage_.path(child).substr(outer_path_)));
  fill(extra, closure, poses_[linkage_.parent(closure)].inverse() * poses_[child]);
  return extra;
}

Placement ExtraWriter::child_placement(JointId joint) const {
  const Joint& state = linkage_[joint];
  const bool named = !state.child_subframe.empty() &&
                     is_at(linkage_.find_subframe(linkage_.child(joint), state.child_subframe),
                           state.child_to_mobility.inverse());
  return named ? Placement(xml_safe(state.child_subframe)) : numbers_of(state.child_to_mobility);
}

Placement ExtraWriter::parent_placement(JointId joint) const {
  const Joint& state = linkage_[joint];
  if (state.parent_subframe.empty()) return numbers_of(state.mobility_to_parent);
  const LinkId parent = linkage_.parent(joint);
  // On a root, a name loads as the transform that gives values of 0.
  const bool named = includes(parent) ? is_at(linkage_.find_subframe(parent, state.parent_subframe),
                                              state.mobility_to_parent)
                                      : !linkage_.is_closure(joint) && state.mobility.six_values().isZero(0);
  return named ? Placement(xml_safe(sanitise_name(state.parent_subframe)))
               : numbers_of(state.mobility_to_parent);
}

void ExtraWriter::fill(msim::parent_joint_type& extra, JointId id, const Pose& child_to_parent) const {
  const Joint& joint = linkage_[id];
  const Mobility& mobility = joint.mobility;
  extra.name(xml_safe(linkage_.name(id)));
  extra.mobility_inverted(joint.inverted);
  extra.positioning_transforms_locked(joint.positioning_transforms_locked);
  extra.soft_goal_priority(joint.soft_goal_priority);
  extra.soft_goal_weight(joint.soft_goal_weight);
  write_flags(joint.flags, extra);
  write_properties(joint.properties, extra.property());
  write_if_set(list_of(mobility, {&Dof::lower, &Dof::upper}), extra.dof_limits());
  write_if_set(list_of(mobility, {&Dof::target}), extra.dof_target());
  write_if_set(list_of(mobility, {&Dof::posture}), extra.dof_posture());
  write_if_set(list_of(mobility, {&Dof::lock}), extra.dof_lock());
  write_if_set(list_of(mobility, {&Dof::effort_limit}), extra.dof_effort_limit());
  write_if_set(list_of(mobility, {&Dof::velocity_limit}), extra.dof_velocity_limit());
  write_unless_zero(list_of(mobility, {&Dof::damping}), extra.dof_damping());
  write_unless_zero(list_of(mobility, {&Dof::friction}), extra.dof_friction());
  if (needs_values(joint, child_to_parent)) extra.dof_values(list_of(mobility, {&Dof::value}));
  if (joint.springs != Springs::none) {
    msim::stiffness_props_type springs;
    springs.stiffness(shortened(list_of(mobility, {&Dof::stiffness})));
    springs.stiffness_rest(shortened(list_of(mobility, {&Dof::rest})));
    springs.enabled(joint.springs == Springs::enabled);
    extra.stiffness_props(springs);
  }
  for (std::uint32_t index = 0; index < mobility.size(); ++index) {
    const Expression* formula = linkage_.coupling({id, index});
    if (!formula) continue;
    const std::vector<DofId> inputs = formula->inputs();
    const auto inside = [&](DofId input) { return includes(linkage_.child(input.joint)); };
    if (!std::all_of(inputs.begin(), inputs.end(), inside)) continue;
    auto coupling = std::make_unique<msim::coupling_type>(term_of(*formula));
    coupling->dof(static_cast<unsigned char>(index));
    extra.coupling().push_back(std::move(coupling));
  }
}

std::unique_ptr<msim::term_type> ExtraWriter::term_of(const Expression& formula) const {
  if (formula.op() == Operator::constant) {
    auto term = std::make_unique<msim::term_type>("constant");
    term->value(formula.constant());
    return term;
  }
  if (formula.op() == Operator::dof) {
    auto term = std::make_unique<msim::term_type>("dof");
    term->joint(xml_safe(linkage_.path(formula.dof().joint).substr(outer_path_)));
    term->dof(static_cast<unsigned char>(formula.dof().index));
    return term;
  }
  auto term = std::make_unique<msim::term_type>(std::string(to_string(formula.op())));
  for (const Expression& operand : formula.operands()) term->term().push_back(term_of(operand));
  return term;
}

}  // namespace daekit::exporting
