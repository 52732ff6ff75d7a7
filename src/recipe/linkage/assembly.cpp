#include "recipe/linkage/assembly.hpp"

#include <fmt/format.h>

#include <daekit/linkage/solve.hpp>
#include <numbers>
#include <set>

#include "diagnostics/codes/solving.hpp"
#include "formats/common/wording.hpp"
#include "recipe/linkage/tree.hpp"
#include "recipe/running.hpp"

namespace daekit::recipe {
namespace {

Disposition read_disposition(const Field& given) {
  const std::optional<Disposition> disposition =
      given ? parse_disposition(given.text()) : Disposition::simultaneous;
  if (!disposition) given.refuse("must be driving, driven or simultaneous");
  return *disposition;
}

/// Without limits and springs.
Joint bare(Joint joint) {
  for (std::size_t index = joint.mobility.size(); index-- > 0;)
    joint.mobility[index] = {.lock = joint.mobility[index].lock};
  joint.springs = Springs::none;
  return joint;
}

/// Moves the links as little as shuts all joints. Each link floats freely, so that the errors of the rough
/// poses do not add up along the tree and bend a far loop onto another branch.
void draw_together(Sketch& sketch, double meter) {
  Linkage floating;
  floating.meter = meter;
  std::vector<LinkId> ids;
  ids.reserve(sketch.links.size());
  for (const SketchLink& link : sketch.links)
    ids.push_back(floating.add_link({.joint = ids.empty() ? Joint() : Joint{JointType::general, link.pose}}));
  for (const SketchJoint& joint : sketch.joints)
    floating.add_closure({}, ids[joint.ends[0].link], ids[joint.ends[1].link],
                         bare(sketch.joint_from(joint, 0)));
  settle(floating);
  const Solution solution = solve(floating);
  if (!solution.converged) return;
  set_all_values(floating, solution.values);
  const Poses poses = world_poses(floating);
  for (std::size_t link = 0; link < ids.size(); ++link) sketch.links[link].pose = poses[ids[link]];
}

/// A bar or a ram between two implied ball joints could spin. The ball that carries it gets a lock against
/// that.
void stop_idle_spins(Sketch& sketch, const Tree& tree) {
  const auto joints_of = sketch.joints_by_link();
  const auto has_only_balls = [&](std::size_t link) {
    return joints_of[link].size() == 2 &&
           std::count_if(joints_of[link].begin(), joints_of[link].end(), [&](const auto& entry) {
             const SketchJoint& joint = sketch.joints[entry.first];
             return !joint.is_declared && joint.type() == JointType::spherical;
           }) == (sketch.links[link].is_ram() ? 1 : 2);
  };
  for (std::size_t index = 1; index < sketch.links.size(); ++index) {
    const SketchLink& link = sketch.links[index];
    const Tree::Branch& branch = tree.branches[index];
    SketchJoint& joint = sketch.joints[branch.joint];
    const std::size_t mate = !link.is_ram()                       ? index
                             : link.role == SketchLink::Role::rod ? index - 1
                                                                  : index + 1;
    if (link.points.size() != 2 || joint.is_declared || !has_only_balls(index) || !has_only_balls(mate))
      continue;
    const Vector3d along = link.points[1].position() - link.points[0].position();
    if (along.isZero(0)) continue;
    joint.ends[1 - branch.parent_end].axes = z_along(along).linear();
    joint.ends[branch.parent_end].axes =
        (sketch.links[branch.parent].pose.inverse() * link.pose * z_along(along)).linear();
    joint.joint.mobility[2].lock = 0;
  }
}

class Assembler {
 public:
  Assembler(const Sketch& sketch, const Tree& tree, double meter)
      : sketch_(sketch), tree_(tree), meter_(meter) {}

  /// The tree at the sketch's poses, with the first closures. Its joints are bare.
  void build(std::size_t closures) {
    made_ = {{}, std::vector<LinkId>(sketch_.links.size())};
    Linkage& linkage = made_.linkage;
    linkage.meter = meter_;
    joints_.assign(sketch_.joints.size(), {});
    dispositions_.clear();
    std::set<std::size_t> entered{0};
    for (const std::size_t index : tree_.order) {
      const SketchLink& link = sketch_.links[index];
      const Tree::Branch& branch = tree_.branches[index];
      NewLink fresh{link.name};
      if (index != 0) {
        fresh.parent = made_.links[branch.parent];
        fresh.joint = fitted(branch.joint, branch.parent_end);
        fresh.joint_name = sketch_.joints[branch.joint].name;
      }
      const bool enters_part = entered.insert(link.group).second;
      if (const Field own = link.source["sublinkage"]; enters_part || own) {
        const Field& part = sketch_.groups[link.group].use;
        fresh.sublinkage.emplace();
        fresh.sublinkage_name = enters_part ? part.key() : link.name;
        dispositions_.push_back(read_disposition(enters_part ? part["disposition"] : own));
      }
      const LinkId id = made_.links[index] = linkage.add_link(std::move(fresh));
      if (index != 0) joints_[branch.joint] = linkage.parent_joint(id);
    }
    for (const std::size_t index : std::span(tree_.closures).first(closures)) {
      const SketchJoint& joint = sketch_.joints[index];
      joints_[index] = linkage.add_closure(joint.name, made_.links[joint.ends[0].link],
                                           made_.links[joint.ends[1].link], fitted(index, 0));
    }
  }

  /// Whether the loops shut. If so, the linkage takes the solution's pose.
  bool shut(const std::vector<Setting>& held = {}) {
    last_ = solve(made_.linkage, {.set = held, .pass_singular_poses = true});
    if (last_.converged) set_all_values(made_.linkage, last_.values);
    return last_.converged;
  }

  /// Names the first loop that cannot shut together with those before it.
  [[noreturn]] void blame_lengths(const Context& context) {
    std::size_t shutting = 0;
    std::size_t failing = tree_.closures.size();
    Solution failure = last_;
    while (failing - shutting > 1) {
      context.check_stop();
      const std::size_t middle = (shutting + failing) / 2;
      build(middle);
      (shut() ? shutting : failing) = middle;
      if (!last_.converged) failure = last_;
    }
    double gap = 0;
    for (const JointResidual& closure : failure.closures) gap = std::max(gap, closure.error.translation);
    refuse_loop(tree_.closures[failing - 1],
                gap > 1e-9 ? fmt::format("with these lengths: a gap of {} {} is left", rounded(gap),
                                         unit_symbol(meter_))
                           : "with these axes",
                "Check the lengths and the axes around the loop, and that 'near' is roughly right.");
  }

  /// Gives the joints their limits, values and couplings.
  void drive() {
    Linkage& linkage = made_.linkage;
    std::vector<Setting> held;
    for_each_dof_of_sketch([&](const SketchJoint& joint, DofId dof) {
      const Dof& given = joint.joint.mobility[dof.index];
      linkage[dof].lower = given.lower;
      linkage[dof].upper = given.upper;
      if (!joint.values.empty()) held.push_back({dof, joint.values[dof.index]});
    });
    approach_couplings(held);
    couple(linkage);
    if (shut(held)) return;
    const auto culprit = std::find(joints_.begin(), joints_.end(),
                                   last_.unmet.empty() ? joints_.front() : last_.unmet.front());
    const auto index = static_cast<std::size_t>(culprit - joints_.begin());
    const std::string hint =
        "Check the joints' values, limits and couplings. The loops do shut without them.";
    if (linkage.is_closure(*culprit))
      refuse_loop(index, "with the values, limits and couplings of its joints", hint);
    sketch_.joints[index].source.refuse("cannot follow within its limits", codes::cannot_assemble, hint);
  }

  /// Adds what must have no say in the pose.
  Assembly finish() {
    Linkage& linkage = made_.linkage;
    for_each_dof_of_sketch([&](const SketchJoint& joint, DofId dof) {
      const double value = linkage[dof].value;
      (linkage[dof] = joint.joint.mobility[dof.index]).value = value;
      linkage[dof.joint].springs = joint.joint.springs;
    });
    for (const SublinkageId id : linkage.sublinkages()) linkage[id].disposition = dispositions_[id.index];
    for (std::size_t link = 0; link < sketch_.links.size(); ++link) {
      for (const Point& point : sketch_.links[link].points) {
        if (point.is_listed) linkage.add_subframe(made_.links[link], point.frame);
      }
    }
    return std::move(made_);
  }

 private:
  template <class Visit>
  void for_each_dof_of_sketch(Visit visit) const {
    for (std::size_t index = 0; index < joints_.size(); ++index) {
      const SketchJoint& joint = sketch_.joints[index];
      for (DofId dof{joints_[index]}; dof.index < joint.joint.mobility.size() && !joint.is_fixed();
           ++dof.index)
        visit(joint, dof);
    }
  }

  /// With the values that the poses give it. Of a hinge's turns, it takes that nearest to its own value.
  [[nodiscard]] Joint fitted(std::size_t index, std::size_t parent_end) const {
    const SketchJoint& given = sketch_.joints[index];
    Joint joint = sketch_.joint_from(given, parent_end);
    if (given.is_fixed()) return joint;
    const Pose relative = sketch_.links[given.ends[parent_end].link].pose.inverse() *
                          sketch_.links[given.ends[1 - parent_end].link].pose;
    Vector6d values = fit_mobility(joint, relative).values;
    if (given.is_hinge() && !given.values.empty())
      values[5] = given.values.back() + std::remainder(values[5] - given.values.back(), 2 * std::numbers::pi);
    joint = bare(std::move(joint));
    joint.mobility.set_six_values(values);
    return joint;
  }

  void couple(Linkage& linkage) const {
    for (std::size_t index = 0; index < joints_.size(); ++index) {
      const SketchJoint& joint = sketch_.joints[index];
      std::vector<Expression> terms;
      terms.reserve(joint.follows.size());
      for (const auto& [leader, factor] : joint.follows)
        terms.push_back(factor == 1 ? Expression(DofId{joints_[leader]})
                                    : factor * Expression(DofId{joints_[leader]}));
      if (terms.empty()) continue;
      if (joint.offset != 0) terms.emplace_back(joint.offset);
      const Expression formula =
          terms.size() == 1 ? terms.front() : Expression::apply(Operator::plus, terms).value();
      if (!linkage.couple({joints_[index]}, formula))
        joint.source.refuse("follows itself, by way of other joints or not");
    }
  }

  /// A coupling would make its joint leap. So the joint is first driven there, with the loops shut on the
  /// way.
  void approach_couplings(std::vector<Setting> held) {
    Linkage coupled = made_.linkage;
    couple(coupled);
    if (coupled.coupled_dofs().empty()) return;
    set_values(coupled, held);
    for (const DofId dof : coupled.coupled_dofs()) {
      held.push_back({dof, coupled[dof].value});
      for (const DofId input : coupled.coupling(dof)->inputs()) held.push_back({input, coupled[input].value});
    }
    shut(held);
  }

  [[noreturn]] void refuse_loop(std::size_t closure, const std::string& why, std::string hint) const {
    const SketchJoint& joint = sketch_.joints[closure];
    std::vector<std::string> paths;
    for (const std::size_t link : tree_.loop_of(sketch_, closure))
      paths.push_back(made_.linkage.path(made_.links[link]).substr(1));
    throw Refusal{{make_diagnostic(Severity::error, codes::cannot_assemble, locate(joint.source),
                                   fmt::format("the loop of {} cannot shut at {} {}",
                                               some_of({paths.begin(), paths.end()}), quote(joint.name), why),
                                   std::move(hint))}};
  }

  const Sketch& sketch_;
  const Tree& tree_;
  double meter_;
  Assembly made_;
  std::vector<JointId> joints_;  ///< For each of the sketch's.
  std::vector<Disposition> dispositions_;
  Solution last_;
};

}  // namespace

Assembly assemble(Sketch& sketch, double meter, const Context& context) {
  const Tree tree(sketch);
  if (!tree.closures.empty()) draw_together(sketch, meter);
  context.check_stop();
  stop_idle_spins(sketch, tree);
  Assembler assembler(sketch, tree, meter);
  assembler.build(tree.closures.size());
  if (!tree.closures.empty() && !assembler.shut()) assembler.blame_lengths(context);
  assembler.drive();
  return assembler.finish();
}

}  // namespace daekit::recipe
