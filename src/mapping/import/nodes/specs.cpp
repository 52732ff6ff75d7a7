#include "mapping/import/nodes/specs.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/mapping.hpp"
#include "linkage/internal/inertia.hpp"
#include "linkage/internal/shape_sizes.hpp"
#include "mapping/import/nodes/joints.hpp"

namespace daekit::nodes {
namespace {

using OptionalNumbers = xsd::cxx::tree::optional<NumberList<double>>;

template <class Extra>
Flags read_flags(const Extra& extra) {
  return {.visible = extra.explictly_visible() || extra.explicitly_visible(),
          .hidden = extra.explicitly_hidden(),
          .highlighted = extra.explicitly_highlighted(),
          .masked = extra.explicitly_masked()};
}

class JointReader {
 public:
  JointReader(LoadContext& context, const xml::Element& place) : context_(context), place_(place) {}

  JointSpec read(const msim::parent_joint_type& extra) && {
    spec_.place = &place_;
    spec_.name = sanitise_name(text_or_empty(extra.name()));
    Joint& joint = spec_.joint;
    joint.mobility = Mobility(parse_joint_type(extra.joint_type()).value_or(JointType::general));
    joint.inverted = extra.mobility_inverted();
    joint.positioning_transforms_locked = extra.positioning_transforms_locked();
    joint.flags = read_flags(extra);
    joint.soft_goal_priority = extra.soft_goal_priority();
    const double weight = extra.soft_goal_weight();
    if (check_finite(context_, {&weight, 1}, place_, "soft_goal_weight")) joint.soft_goal_weight = weight;
    joint.properties = read_properties(context_, extra.property(), place_);

    read_placement(extra.child_to_mobility(), "child_to_mobility", joint.child_to_mobility,
                   joint.child_subframe);
    read_placement(extra.mobility_to_parent(), "mobility_to_parent", joint.mobility_to_parent,
                   joint.parent_subframe);
    if (fits(extra.dof_limits(), "dof_limits", 2)) read_limits(*extra.dof_limits());
    read_goal(extra.dof_target(), "dof_target", &Dof::target);
    read_goal(extra.dof_posture(), "dof_posture", &Dof::posture);
    read_goal(extra.dof_lock(), "dof_lock", &Dof::lock);
    read_goal(extra.dof_effort_limit(), "dof_effort_limit", &Dof::effort_limit);
    read_goal(extra.dof_velocity_limit(), "dof_velocity_limit", &Dof::velocity_limit);
    read_goal(extra.dof_damping(), "dof_damping", &Dof::damping);
    read_goal(extra.dof_friction(), "dof_friction", &Dof::friction);
    check_limits(context_, joint, &Dof::lock, place_in(place_, "dof_lock"));
    if (fits(extra.dof_values(), "dof_values", 1) &&
        check_finite(context_, *extra.dof_values(), place_in(place_, "dof_values"), "dof_values")) {
      spec_.values = *extra.dof_values();
    }
    if (const auto& springs = extra.stiffness_props()) {
      joint.springs = springs->enabled() ? Springs::enabled : Springs::disabled;
      read_spring(springs->stiffness(), "stiffness", &Dof::stiffness);
      read_spring(springs->stiffness_rest(), "stiffness_rest", &Dof::rest);
    }
    std::size_t index = 0;
    for (const xml::Element& place : place_.children("coupling"))
      read_coupling(extra.coupling()[index++], place);
    return std::move(spec_);
  }

 private:
  [[nodiscard]] std::size_t dofs() const { return spec_.joint.mobility.size(); }
  [[nodiscard]] std::string_view type_name() const { return to_string(spec_.joint.mobility.type()); }

  void invalid(std::string_view child, std::string message) {
    context_.missing(codes::msim_invalid_value, place_in(place_, child), std::move(message), "it is ignored");
  }

  void read_placement(const Placement& placement, std::string_view name, Pose& pose, std::string& subframe) {
    if (const std::string* named = placement.subframe()) {
      subframe = sanitise_name(*named);
    } else if (check_finite(context_, *placement.numbers(), place_in(place_, name), name)) {
      pose = to_pose(Vector6d(placement.numbers()->data()));
    }
  }

  /// Whether the list is there, and has the length that the joint needs.
  bool fits(const OptionalNumbers& list, std::string_view name, std::size_t per_dof) {
    if (!list || list->empty()) return false;
    if (list->size() == dofs() * per_dof) return true;
    context_.missing(codes::msim_list_length, place_in(place_, name),
                     fmt::format("the length of {} is {}, but a {} joint needs {}", name, list->size(),
                                 type_name(), dofs() * per_dof),
                     "the list is ignored");
    return false;
  }

  void read_limits(const std::vector<double>& limits) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    for (std::size_t index = 0; index < dofs(); ++index) {
      const double lower = limits[2 * index];
      const double upper = limits[2 * index + 1];
      if (lower > upper) {
        invalid("dof_limits", fmt::format("the lower limit {} is above the upper limit {}", lower, upper));
      } else if (lower == infinity || upper == -infinity) {
        invalid("dof_limits", fmt::format("no value is within the limits {} and {}", lower, upper));
      } else {
        spec_.joint.mobility[index].lower = lower == -infinity ? unset : lower;
        spec_.joint.mobility[index].upper = upper == infinity ? unset : upper;
      }
    }
  }

  void read_goal(const OptionalNumbers& list, std::string_view name, double Dof::*field) {
    if (!fits(list, name, 1)) return;
    for (std::size_t index = 0; index < dofs(); ++index) {
      if (std::isinf((*list)[index])) {
        invalid(name, fmt::format("{} is infinite", name));
      } else if (is_set((*list)[index])) {
        spec_.joint.mobility[index].*field = (*list)[index];
      }
    }
  }

  void read_spring(const OptionalNumbers& list, std::string_view name, double Dof::*field) {
    if (!list) return;
    if (list->size() != 1 && list->size() != dofs()) {
      context_.missing(codes::msim_list_length, place_in(place_, "stiffness_props"),
                       fmt::format("the length of {} is {}, but a {} joint needs 1{}", name, list->size(),
                                   type_name(), dofs() > 1 ? fmt::format(" or {}", dofs()) : ""),
                       "the list is ignored");
      return;
    }
    if (!check_finite(context_, *list, place_in(place_, "stiffness_props"), name)) return;
    if (field == &Dof::stiffness && *std::min_element(list->begin(), list->end()) < 0) {
      invalid("stiffness_props", "stiffness is negative");
      return;
    }
    for (std::size_t index = 0; index < dofs(); ++index) {
      spec_.joint.mobility[index].*field = (*list)[index % list->size()];
    }
  }

  void read_coupling(const msim::coupling_type& extra, const xml::Element& place) {
    CouplingSpec coupling{&place, extra.dof(), {}};
    const auto same_dof = [&](const CouplingSpec& other) { return other.dof == coupling.dof; };
    std::string problem = append_terms(extra.term(), coupling.terms);
    if (place_.is("msim_closure")) {
      problem = "a closure's values follow from the poses, not from a coupling";
    } else if (coupling.dof >= dofs()) {
      problem = fmt::format("a {} joint has no DoF {}", type_name(), coupling.dof);
    } else if (std::any_of(spec_.couplings.begin(), spec_.couplings.end(), same_dof)) {
      problem = fmt::format("DoF {} is coupled twice", coupling.dof);
    }
    if (problem.empty()) {
      spec_.couplings.push_back(std::move(coupling));
    } else {
      context_.missing(codes::msim_invalid_coupling, place, std::move(problem), "the coupling is left out");
    }
  }

  /// Returns what is wrong, or nothing. Its depth is bounded by the limit on XML nesting.
  static std::string append_terms(const msim::term_type& term, std::vector<TermSpec>& terms) {
    for (const msim::term_type& operand : term.term()) {
      if (std::string problem = append_terms(operand, terms); !problem.empty()) return problem;
    }
    const std::string& name = term.op();
    TermSpec spec{.op = parse_operator(name).value_or(name == "dof" ? Operator::dof : Operator::constant),
                  .operands = term.term().size(),
                  .value = term.value() ? *term.value() : unset,
                  .joint = std::string(text_or_empty(term.joint())),
                  .dof = term.dof()};
    const bool leaf = spec.op == Operator::constant || spec.op == Operator::dof;
    if (leaf ? spec.operands > 0 : !accepts_operands(spec.op, spec.operands)) {
      return fmt::format("'{}' cannot have {} operands", name, spec.operands);
    }
    if (spec.op == Operator::constant && !term.value()) return "a 'constant' term has no value";
    if (spec.op == Operator::dof && spec.joint.empty()) return "a 'dof' term has no joint";
    terms.push_back(std::move(spec));
    return {};
  }

  LoadContext& context_;
  const xml::Element& place_;
  JointSpec spec_;
};

MassProperties read_mass(LoadContext& context, const msim::mass_props_type& extra,
                         const xml::Element& place) {
  MassProperties mass;
  if (extra.mass()) {
    const double kilograms = *extra.mass();
    if (check_finite(context, {&kilograms, 1}, place, "mass")) mass.mass = kilograms;
  }
  if (check_finite(context, extra.link_com(), place_in(place, "link_com"), "link_com")) {
    mass.com = Eigen::Vector3d(extra.link_com().data());
  }
  if (extra.inertia() && check_finite(context, *extra.inertia(), place_in(place, "inertia"), "inertia")) {
    mass.inertia = inertia_from_entries(*extra.inertia());
  }
  const double scale = extra.com_widget_scale();
  if (check_finite(context, {&scale, 1}, place, "com_widget_scale")) mass.com_widget_scale = scale;
  mass.com_widget_enabled = extra.com_widget_enabled();
  mass.subtree_com_widget_enabled = extra.subtree_com_widget_enabled();
  return mass;
}

std::optional<ShapeSpec> read_shape(LoadContext& context, const msim::shape_type& extra,
                                    const xml::Element& place) {
  const auto number = [](const auto& given, double otherwise) { return given ? +*given : otherwise; };
  const auto kind =
      std::find(shape_kind_names.begin(), shape_kind_names.end(), std::string_view(extra.kind()));
  ShapeSpec spec{{.kind = static_cast<ShapeKind>(kind - shape_kind_names.begin()),
                  .radius = number(extra.radius(), 0),
                  .length = number(extra.length(), 0),
                  .friction = number(extra.friction(), unset),
                  .static_friction = number(extra.static_friction(), unset),
                  .restitution = number(extra.restitution(), unset)}};
  if (extra.size()) spec.shape.size = Eigen::Vector3d(extra.size()->data());
  if (extra.pose() && !check_finite(context, *extra.pose(), place, "pose")) return std::nullopt;
  if (extra.pose()) spec.shape.link_from_shape = to_pose(Vector6d(extra.pose()->data()));
  if (has_mesh(spec.shape.kind))
    spec.geometry = Lookup::as<collada::geometry_type>(
        context.lookup.index().follow(text_or_empty(extra.geometry()), place).element);
  spec.shape = thickened(spec.shape);
  if (spec.geometry || has_extent(spec.shape)) return spec;
  context.missing(
      codes::msim_invalid_value, place,
      fmt::format("a {} needs {}", to_string(spec.shape.kind),
                  has_mesh(spec.shape.kind) ? "the URL of a <geometry>" : "positive, finite sizes"));
  return std::nullopt;
}

}  // namespace

LinkSpec link_spec(LoadContext& context, const msim::link_type& link, const xml::Element& place) {
  LinkSpec spec;
  spec.place = &place;
  spec.link.flags = read_flags(link);
  spec.link.properties = read_properties(context, link.property(), place);
  if (link.mass_props()) {
    spec.link.mass_properties = read_mass(context, *link.mass_props(), place_in(place, "mass_props"));
  }
  if (const auto& ground = link.ground_link()) {
    spec.sublinkage =
        Sublinkage{parse_disposition(ground->sublinkage_disposition()).value_or(Disposition::simultaneous),
                   read_properties(context, ground->property(), place_in(place, "ground_link"))};
    spec.sublinkage_name = sanitise_name(text_or_empty(ground->sublinkage_name()));
  }
  std::size_t index = 0;
  for (const xml::Element& child : place.children("shape")) {
    if (auto shape = read_shape(context, link.shape()[index++], child))
      spec.shapes.push_back(std::move(*shape));
  }
  if (link.parent_joint()) {
    spec.joint = std::make_unique<JointSpec>(
        JointReader(context, place_in(place, "parent_joint")).read(*link.parent_joint()));
  }
  return spec;
}

JointSpec closure_spec(LoadContext& context, const msim::closure_type& closure, const xml::Element& place) {
  JointSpec spec = JointReader(context, place).read(closure);
  spec.child_link = closure.child_link();
  return spec;
}

Subframe subframe_spec(const msim::user_subframe_type& subframe) {
  Subframe spec;
  if (subframe.subframe_type()) spec.type = *subframe.subframe_type();
  if (const auto& types = subframe.connectable_subframe_types()) {
    spec.connectable_subframe_types.assign(types->begin(), types->end());
  }
  if (const auto& types = subframe.connectable_joint_types()) {
    for (const std::string& name : *types) {
      if (const auto type = parse_joint_type(name)) spec.connectable_joint_types.push_back(*type);
    }
  }
  return spec;
}

}  // namespace daekit::nodes
