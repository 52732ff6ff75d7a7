#include "mapping/import/kinematics/import.hpp"

#include "diagnostics/codes/kinematics.hpp"
#include "diagnostics/codes/rules.hpp"
#include "mapping/import/kinematics/animated_axes.hpp"
#include "mapping/import/kinematics/mathml.hpp"
#include "mapping/import/kinematics/node_binding.hpp"
#include "mapping/import/kinematics/structure.hpp"
#include "mapping/import/physics/bodies.hpp"
#include "mapping/import/visual/bound_widgets.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

using FormulasByJoint = std::map<JointId, const KinematicsFormula*>;

/// A later formula for the same axis, such as an articulated system's, replaces the model's.
FormulasByJoint couple_joints(LoadContext& context, const KinematicsScene& scene, StructureBuilder& structure,
                              Linkage& linkage) {
  const auto dof_of = [&](std::size_t axis) -> std::optional<DofId> {
    const JointId joint = structure.joint_of(axis);
    return linkage.is_closure(joint) ? std::nullopt : std::optional(DofId{joint});
  };
  FormulaReader reader(context, scene, dof_of);
  FormulasByJoint coupled;
  for (const KinematicsFormula& formula : scene.formulas) {
    const collada::formula_type& element = *formula.element;
    const auto axis = scene.axis_of(reader.target_of(formula));
    if (!axis) {
      // One whose target is a plain number is a function for others to call.
      if (!element.target().param()) continue;
      context.missing(
          codes::unresolved_sid, element.target(),
          "the target " + quote(*element.target().param()) + " of " + describe(formula) + " is no joint");
      continue;
    }
    const std::optional<DofId> target = dof_of(*axis);
    if (!target) {
      context.warn(codes::formula_on_closure, element,
                   describe(formula) + " is not used: its joint closes a loop, which gives it its value");
      continue;
    }
    std::optional<Expression> expression = reader.read(formula, scene.axes[*axis].formula_factor());
    if (!expression) continue;
    if (linkage.couple(*target, std::move(*expression))) {
      coupled[target->joint] = &formula;
    } else {
      context.missing(
          codes::formula_cycle, element,
          describe(formula) + " makes the joint " + quote(linkage.name(target->joint)) + " depend on itself",
          "the joint is left free");
    }
  }
  return coupled;
}

}  // namespace

bool instances_kinematics_scene(const collada::COLLADA& root) {
  return root.scene() && !root.scene()->instance_kinematics_scene().empty();
}

void import_kinematics(LoadContext& context, WidgetLoader& widgets, Linkage& linkage, LinkId onto) {
  std::optional<KinematicsScene> scene = expand_kinematics(context);
  if (!scene) return;
  const std::vector<AxisBinding> bindings = read_axis_settings(context, *scene);
  StructureBuilder structure(context, *scene, linkage);
  for (std::size_t model = 0; model < scene->models.size(); ++model) {
    structure.add_model(model, onto);
    if (structure.over_limit()) return;
  }
  const FormulasByJoint formulas = couple_joints(context, *scene, structure, linkage);

  // Nodes and bodies are matched with links while every joint is still at 0.
  const VisualScene visual(context);
  const std::vector<BoundNode> nodes = bind_nodes(context, *scene, bindings, visual, linkage);
  const Poses poses = world_poses(linkage);
  add_bound_widgets(context, widgets, visual, nodes, poses, linkage);
  read_physics(context, widgets, poses, linkage, true);

  structure.apply_initial_values();
  for (const DofId dof : settle(linkage)) {
    const auto formula = formulas.find(dof.joint);
    if (formula == formulas.end()) continue;
    context.warn(codes::formula_undefined, *formula->second->element,
                 describe(*formula->second) + " has no finite value at the initial pose");
  }
  if (context.places && context.places->has_animations)
    context.places->find_axes = axis_finder(std::move(*scene), bindings, visual);
}

}  // namespace daekit
