#include "formats/mjcf/mjcf_joints.hpp"

#include <set>

#include "linkage/internal/axis_chain.hpp"

namespace daekit {
namespace {

xml::Value unless_zero(double value) { return xml::only_if(value != 0, number_text(value, 12)); }

class JointWriter {
 public:
  JointWriter(MjcfModel& model, const Actuation& actuation, std::span<const PolynomialCoupling> couplings)
      : model_(model),
        linkage_(model.linkage),
        actuation_(actuation),
        constants_(model.linkage),
        joints_(robot_names(linkage_, linkage_.joints(), joint_names_)) {
    for (const PolynomialCoupling& coupling : couplings) {
      coupled_.insert(coupling.follower);
      coupled_.insert(coupling.inputs.begin(), coupling.inputs.end());
    }
  }

  /// `body` stands for the joint's child.
  void add_joint(JointId id, MjcfBody& body) {
    if (model_.is_free(id)) {
      xml::add(body.element, "freejoint", {{"name", joints_[id.index]}});
      return;
    }
    const Joint& joint = linkage_[id];
    std::vector<DofId> slides;
    std::vector<DofId> turns;
    for (DofId dof{id}; dof.index < joint.mobility.size(); ++dof.index) {
      if (!constants_.is_constant(dof)) (is_angle(linkage_, dof) ? turns : slides).push_back(dof);
    }
    // An inverted joint turns first, in the frame before its motion. Both frames are in the child.
    const Pose before = child_to_parent(joint).inverse() * joint.mobility_to_parent;
    const Pose after = joint.child_to_mobility.inverse();
    const auto add_slides = [&] {
      for (const DofId dof : slides) add_axis(dof, joint.inverted ? after : before, body);
    };
    if (!joint.inverted) add_slides();
    add_turns(turns, slides.empty(), joint.inverted ? before : after, body);
    if (joint.inverted) add_slides();
  }

  void add_closure(JointId id, const MassProperties& dummy_mass) {
    const Joint& joint = linkage_[id];
    const MjcfBody& parent = model_.body(linkage_.parent(id));
    const Pose end = joint.child_to_mobility.inverse();
    const auto constrain = [&](std::string_view kind, const std::string& suffix, const std::string& other,
                               const Eigen::Vector3d& anchor) {
      // A connect has its anchor in the first body, and a weld in the second.
      const std::string& child = model_.body(linkage_.child(id)).name;
      const bool welds = kind == "weld";
      add_equality(kind, {{"name", equality_names_.claim(joints_[id.index] + suffix)},
                          {"body1", welds ? other : child},
                          {"body2", welds ? child : other},
                          {"anchor", model_.metres(anchor)},
                          {"torquescale", unless_zero(welds ? model_.size * linkage_.meter : 0)}});
    };
    const JointType type = joint.mobility.type();
    if (is_plain(id) && type == JointType::general) return;
    if (is_plain(id) && (type == JointType::spherical || type == JointType::revolute)) {
      constrain("connect", "", parent.name, end.translation());
      if (type == JointType::revolute)
        constrain("connect", "_axis", parent.name, end * Eigen::Vector3d(0, 0, model_.size / 4));
      return;
    }
    if (constants_.is_rigid(id)) return constrain("weld", "", parent.name, end.translation());

    // A helper body has the closure's own joints, and is welded to the child.
    MassProperties mass = dummy_mass;
    mass.com = end.translation();
    MjcfBody helper = model_.make_body(model_.body_names.claim(joints_[id.index] + "_link"), mass);
    add_joint(id, helper);
    model_.nest(helper, linkage_.parent(id), child_to_parent(joint));
    constrain("weld", "", helper.name, end.translation());
  }

  void add_coupling(const PolynomialCoupling& coupling) {
    const std::string& follower = name_of(coupling.follower);
    if (coupling.inputs.size() == 1) {
      add_equality("joint", {{"joint1", follower},
                             {"joint2", name_of(coupling.inputs.front())},
                             {"polycoef", fmt::format("0 {:.10g}", fmt::join(coupling.coefficients, " "))}});
      return;
    }
    xml::Element& tendon = add_tendon("fixed", joints_[coupling.follower.joint.index]);
    xml::add(tendon, "joint", {{"joint", follower}, {"coef", -1}});
    for (std::size_t k = 0; k < coupling.inputs.size(); ++k)
      xml::add(tendon, "joint",
               {{"joint", name_of(coupling.inputs[k])}, {"coef", number_text(coupling.coefficients[k])}});
    add_equality("tendon", {{"tendon1", tendon.attribute("name")}});
  }

 private:
  void add_equality(std::string_view kind, xml::Attributes attributes) {
    xml::add(model_.equalities, kind, attributes).set_attribute("class", model_.class_name);
  }

  /// Whether nothing but the type restrains or moves the joint.
  [[nodiscard]] bool is_plain(JointId id) const {
    for (DofId dof{id}; dof.index < linkage_[id].mobility.size(); ++dof.index) {
      const Dof& own = linkage_[dof];
      if (is_set(own.lower) || is_set(own.upper) || is_set(own.lock) || stiffness_of(linkage_, dof) != 0 ||
          own.damping != 0 || own.friction != 0 || actuation_.by_dof.contains(dof))
        return false;
    }
    return true;
  }

  const std::string& name_of(DofId dof) {
    const auto [entry, fresh] = dof_names_.try_emplace(dof);
    const std::string& joint = joints_[dof.joint.index];
    if (fresh)
      entry->second = linkage_[dof.joint].mobility.size() == 1
                          ? joint
                          : joint_names_.claim(dof_name(linkage_, dof, joint));
    return entry->second;
  }

  [[nodiscard]] Eigen::Vector3d axis_of(DofId dof, const Pose& frame) const {
    return frame.linear().col(static_cast<int>(component_of(linkage_, dof)) % 3) *
           (linkage_[dof.joint].inverted ? -1 : 1);
  }

  /// Sets the attributes that resist motion, each to the largest that any of the DoF has.
  void set_resistance(xml::Element& joint, std::span<const DofId> dofs) const {
    Eigen::Array3d most = Eigen::Array3d::Zero();
    for (const DofId dof : dofs) {
      const auto armature = actuation_.armatures.find(dof);
      most = most.max(Eigen::Array3d(linkage_[dof].damping, linkage_[dof].friction,
                                     armature == actuation_.armatures.end() ? 0 : armature->second));
    }
    xml::set(joint, {{"damping", unless_zero(most[0])},
                     {"frictionloss", unless_zero(most[1])},
                     {"armature", unless_zero(most[2])}});
  }

  /// Does nothing for a DoF that has none. `range` and `value` are those of the joint.
  void add_actuator(DofId dof, const std::string& joint, const xml::Value& gear, const xml::Value& range,
                    double value) {
    const auto found = actuation_.by_dof.find(dof);
    if (found == actuation_.by_dof.end()) return;
    const Actuator& actuator = found->second;
    const bool is_servo = actuator.stiffness > 0;
    const xml::Value efforts = fmt::format("-{0:.6g} {0:.6g}", actuator.effort_limit);
    xml::add(model_.actuators, is_servo ? "position" : "motor",
             {{"name", name_of(dof)},
              {"joint", joint},
              {"gear", gear},
              {"ctrlrange", is_servo ? range : efforts},
              {"kp", xml::only_if(is_servo, number_text(actuator.stiffness))},
              {"kv", xml::only_if(is_servo, number_text(actuator.damping))},
              {"forcerange", efforts}});
    model_.controls.push_back(is_servo ? value : actuator.holding_effort);
  }

  void add_axis(DofId id, const Pose& frame, MjcfBody& body) {
    const Dof& dof = linkage_[id];
    const double factor = si_factor(linkage_, id);
    const bool turns = is_angle(linkage_, id);
    const bool is_limited = std::isfinite(dof.lower) || std::isfinite(dof.upper);
    const xml::Value range = xml::only_if(is_limited, number_list(both_limits(dof, factor)));
    const double stiffness = stiffness_of(linkage_, id);
    xml::Element& joint =
        xml::add(body.element, "joint",
                 {{"name", name_of(id)}, {"class", model_.class_name}, {"type", turns ? "hinge" : "slide"}});
    if (turns) model_.place(joint, Pose(Eigen::Translation3d(frame.translation())));
    xml::set(joint, {{"axis", number_list(axis_of(id, frame))},
                     {"range", range},
                     {"ref", xml::only_if(dof.value != 0, number_text(dof.value * factor))},
                     {"stiffness", unless_zero(stiffness)},
                     {"springref", unless_zero(stiffness == 0 ? 0 : dof.rest * factor)}});
    set_resistance(joint, {&id, 1});
    add_actuator(id, name_of(id), {}, range, dof.value * factor);
  }

  void add_turns(const std::vector<DofId>& turns, bool stays_in_place, const Pose& frame, MjcfBody& body) {
    if (turns.empty()) return;
    const JointId id = turns.front().joint;
    Eigen::Vector3d locked = linkage_[id].mobility.six_values().tail<3>();
    for (const DofId dof : turns) locked[static_cast<int>(component_of(linkage_, dof)) % 3] = 0;
    constexpr double rounding = 1e-9;
    const bool is_coupled =
        std::any_of(turns.begin(), turns.end(), [&](DofId dof) { return coupled_.contains(dof); });
    if (!is_coupled && locked.isZero(rounding) &&
        (turns.size() == 3 || (turns.size() == 2 && stays_in_place)))
      return add_ball(turns, frame, body);
    for (const DofId dof : turns) add_axis(dof, frame, body);
    if (turns.size() > 1 || !locked.isZero(rounding))
      model_.approximate(
          fmt::format("the rotation vector of joint {} becomes hinges, which agree with it only at this pose",
                      quote(joints_[id.index])));
  }

  void add_ball(const std::vector<DofId>& turns, const Pose& frame, MjcfBody& body) {
    const JointId id = turns.front().joint;
    const double stiffness = stiffness_of(linkage_, turns.front());
    double cone = 0;
    bool is_limited = false;
    bool is_sprung_evenly = true;
    for (const DofId dof : turns) {
      const Dof& own = linkage_[dof];
      cone = std::hypot(cone, is_set(own.lower + own.upper)
                                  ? std::max(own.value - own.lower, own.upper - own.value)
                                  : unset);
      is_limited = is_limited || is_set(own.lower) || is_set(own.upper);
      is_sprung_evenly = is_sprung_evenly && stiffness_of(linkage_, dof) == stiffness &&
                         (stiffness == 0 || own.rest == own.value);
    }
    const std::string& name = joints_[id.index];
    const std::string label = quote(name);
    if (is_limited)
      model_.approximate(fmt::format("the limits of ball joint {} {}", label,
                                     cone > 0 ? "become one cone around them all" : "are left out"));
    if (!is_sprung_evenly)
      model_.approximate(
          fmt::format("the springs of ball joint {} are unequal or not at rest, and are left out", label));
    xml::Element& joint =
        xml::add(body.element, "joint", {{"name", name}, {"class", model_.class_name}, {"type", "ball"}});
    model_.place(joint, Pose(Eigen::Translation3d(frame.translation())));
    xml::set(joint, {{"range", xml::only_if(cone > 0, "0 " + number_text(cone, 12))},
                     {"stiffness", unless_zero(is_sprung_evenly ? stiffness : 0)}});
    set_resistance(joint, turns);
    for (const DofId dof : turns) add_actuator(dof, name, number_list(axis_of(dof, frame)), {}, 0);
    if (turns.size() == 2) forbid_twist(turns, body);
  }

  /// A rotation vector has no part along z just if x is as far from the turned y as y is from the turned x.
  void forbid_twist(const std::vector<DofId>& turns, MjcfBody& body) {
    const JointId id = turns.front().joint;
    const Joint& joint = linkage_[id];
    const std::string& name = joints_[id.index];
    const auto arm = [&](DofId dof) {
      return Eigen::Translation3d(axis_of(dof, Pose::Identity()) * model_.size / 4);
    };
    Pose centre = joint.mobility_to_parent;
    centre.translation() = child_to_parent(joint) * joint.child_to_mobility.inverse().translation();
    std::array<std::string, 2> tendons;
    for (std::size_t k = 0; k < 2; ++k) {
      const std::string from = model_.add_site(model_.body(linkage_.parent(id)), name + "_stay",
                                               model_.in_body(linkage_.parent(id), centre * arm(turns[k])));
      const std::string to =
          model_.add_site(body, name + "_stay", joint.child_to_mobility.inverse() * arm(turns[1 - k]));
      xml::Element& tendon = add_tendon("spatial", name + "_stay");
      for (const std::string& site : {from, to}) xml::add(tendon, "site", {{"site", site}});
      tendons.at(k) = tendon.attribute("name");
    }
    add_equality("tendon", {{"tendon1", tendons[0]}, {"tendon2", tendons[1]}});
  }

  xml::Element& add_tendon(std::string_view kind, const std::string& wanted) {
    return xml::add(model_.tendons, kind, {{"name", tendon_names_.claim(wanted)}, {"group", 4}});
  }

  MjcfModel& model_;
  const Linkage& linkage_;
  const Actuation& actuation_;
  LinearCouplings constants_;
  std::set<DofId> coupled_;
  UniqueNames joint_names_;
  UniqueNames equality_names_;
  UniqueNames tendon_names_;
  std::vector<std::string> joints_;
  std::map<DofId, std::string> dof_names_;
};

}  // namespace

void add_mjcf_joints(MjcfModel& model, const Actuation& actuation,
                     std::span<const PolynomialCoupling> couplings, const MassProperties& dummy_mass) {
  const Linkage& linkage = model.linkage;
  JointWriter writer(model, actuation, couplings);
  for (const LinkId link : linkage.depth_first()) {
    if (const JointId joint = linkage.parent_joint(link)) writer.add_joint(joint, model.body(link));
  }
  for (const JointId closure : linkage.closures()) writer.add_closure(closure, dummy_mass);
  for (const PolynomialCoupling& coupling : couplings) writer.add_coupling(coupling);
}

}  // namespace daekit
