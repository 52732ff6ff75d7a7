#include "formats/mjcf/mjcf_joints.hpp"

#include <set>

#include "linkage/internal/axis_chain.hpp"

namespace daekit {
namespace {

/// After a space; nothing for 0.
std::string number_attribute(std::string_view name, double value) {
  return value == 0 ? "" : fmt::format(R"( {}="{:.12g}")", name, value);
}

class JointWriter {
 public:
  JointWriter(MjcfSheet& sheet, const Servos& servos, std::span<const PolynomialCoupling> couplings)
      : sheet_(sheet),
        linkage_(sheet.linkage),
        servos_(servos),
        constants_(sheet.linkage),
        joints_(robot_names(linkage_, linkage_.joints(), joint_names_)) {
    for (const PolynomialCoupling& coupling : couplings) {
      coupled_.insert(coupling.follower);
      coupled_.insert(coupling.inputs.begin(), coupling.inputs.end());
    }
  }

  /// `body` stands for the joint's child.
  void add_joint(JointId id, MjcfBody& body) {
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

  void add_closure(JointId id, const MassProperties& token) {
    const Joint& joint = linkage_[id];
    MjcfBody& parent = sheet_.body(linkage_.parent(id));
    const Pose end = joint.child_to_mobility.inverse();
    const auto constrain = [&](std::string_view kind, const std::string& suffix, const std::string& other,
                               const Eigen::Vector3d& anchor) {
      // A connect has its anchor in the first body, and a weld in the second.
      const std::string& child = sheet_.body(linkage_.child(id)).name;
      const bool welds = kind == "weld";
      sheet_.equalities.push_back(
          fmt::format(R"(<{} name="{}" body1="{}" body2="{}" anchor="{}"{}/>)", kind,
                      attribute_text(equality_names_.claim(joints_[id.index] + suffix)),
                      welds ? other : child, welds ? child : other, sheet_.metres(anchor),
                      number_attribute("torquescale", welds ? sheet_.size * linkage_.meter : 0)));
    };
    const JointType type = joint.mobility.type();
    if (is_plain(id) && type == JointType::general) return;
    if (is_plain(id) && (type == JointType::spherical || type == JointType::revolute)) {
      constrain("connect", "", parent.name, end.translation());
      if (type == JointType::revolute)
        constrain("connect", "_axis", parent.name, end * Eigen::Vector3d(0, 0, sheet_.size / 4));
      return;
    }
    if (constants_.is_rigid(id)) return constrain("weld", "", parent.name, end.translation());

    // A helper body has the closure's own joints, and is welded to the child.
    MjcfBody helper{attribute_text(sheet_.body_names.claim(joints_[id.index] + "_link"))};
    MassProperties mass = token;
    mass.com = end.translation();
    helper.lines.push_back(mjcf_inertial(sheet_, mass));
    add_joint(id, helper);
    parent.lines.push_back(
        fmt::format(R"(<body name="{}"{}>)", helper.name,
                    sheet_.placement(sheet_.in_body(linkage_.parent(id), child_to_parent(joint)))));
    for (const std::string& line : helper.lines) parent.lines.push_back("  " + line);
    parent.lines.emplace_back("</body>");
    parent.positions.insert(parent.positions.end(), helper.positions.begin(), helper.positions.end());
    constrain("weld", "", helper.name, end.translation());
  }

  void add_coupling(const PolynomialCoupling& coupling) {
    const std::string& follower = name_of(coupling.follower);
    if (coupling.inputs.size() == 1) {
      sheet_.equalities.push_back(fmt::format(R"(<joint joint1="{}" joint2="{}" polycoef="0 {:.10g}"/>)",
                                              follower, name_of(coupling.inputs.front()),
                                              fmt::join(coupling.coefficients, " ")));
      return;
    }
    std::string terms = fmt::format(R"(<joint joint="{}" coef="-1"/>)", follower);
    for (std::size_t k = 0; k < coupling.inputs.size(); ++k)
      terms += fmt::format(R"(<joint joint="{}" coef="{:.15g}"/>)", name_of(coupling.inputs[k]),
                           coupling.coefficients[k]);
    sheet_.equalities.push_back(fmt::format(
        R"(<tendon tendon1="{}"/>)", add_tendon("fixed", joints_[coupling.follower.joint.index], terms)));
  }

 private:
  /// Whether nothing but the type restrains or moves the joint.
  [[nodiscard]] bool is_plain(JointId id) const {
    for (DofId dof{id}; dof.index < linkage_[id].mobility.size(); ++dof.index) {
      const Dof& own = linkage_[dof];
      if (is_set(own.lower) || is_set(own.upper) || is_set(own.lock) || stiffness_of(linkage_, dof) != 0 ||
          own.damping != 0 || own.friction != 0 || servos_.by_dof.contains(dof))
        return false;
    }
    return true;
  }

  /// Escaped.
  const std::string& name_of(DofId dof) {
    const auto [entry, fresh] = dof_names_.try_emplace(dof);
    const std::string& joint = joints_[dof.joint.index];
    if (fresh)
      entry->second = attribute_text(linkage_[dof.joint].mobility.size() == 1
                                         ? joint
                                         : joint_names_.claim(dof_name(linkage_, dof, joint)));
    return entry->second;
  }

  [[nodiscard]] Eigen::Vector3d axis_of(DofId dof, const Pose& frame) const {
    return frame.linear().col(static_cast<int>(component_of(linkage_, dof)) % 3) *
           (linkage_[dof.joint].inverted ? -1 : 1);
  }

  /// The attributes that resist motion: the largest that any of the DoF has.
  [[nodiscard]] std::string resistance_of(std::span<const DofId> dofs) const {
    Eigen::Array3d most = Eigen::Array3d::Zero();
    for (const DofId dof : dofs) {
      const auto armature = servos_.armatures.find(dof);
      most = most.max(Eigen::Array3d(linkage_[dof].damping, linkage_[dof].friction,
                                     armature == servos_.armatures.end() ? 0 : armature->second));
    }
    return number_attribute("damping", most[0]) + number_attribute("frictionloss", most[1]) +
           number_attribute("armature", most[2]);
  }

  void add_actuator(DofId dof, const std::string& joint, const std::string& more, double control) {
    const auto found = servos_.by_dof.find(dof);
    if (found == servos_.by_dof.end()) return;
    const Servo& servo = found->second;
    sheet_.actuators.push_back(fmt::format(
        R"(<position name="{0}" joint="{1}"{2} kp="{3:.4g}" kv="{4:.4g}" forcerange="-{5:.6g} {5:.6g}"/>)",
        name_of(dof), joint, more, servo.stiffness, servo.damping, servo.effort_limit));
    sheet_.controls.push_back(control);
  }

  void add_axis(DofId id, const Pose& frame, MjcfBody& body) {
    const Dof& dof = linkage_[id];
    const double factor = si_factor(linkage_, id);
    const bool turns = is_angle(linkage_, id);
    const bool is_limited = std::isfinite(dof.lower) || std::isfinite(dof.upper);
    const std::string range = is_limited ? "range=\"" + number_list(both_limits(dof, factor)) + '"' : "";
    const double stiffness = stiffness_of(linkage_, id);
    body.lines.push_back(fmt::format(
        R"(<joint name="{}" type="{}"{} axis="{}"{}{}{}{}{}/>)", name_of(id), turns ? "hinge" : "slide",
        turns ? sheet_.placement(Pose(Eigen::Translation3d(frame.translation()))) : "",
        number_list(axis_of(id, frame)), is_limited ? ' ' + range : "",
        dof.value == 0 ? "" : fmt::format(R"( ref="{:.15g}")", dof.value * factor),
        number_attribute("stiffness", stiffness),
        number_attribute("springref", stiffness == 0 ? 0 : dof.rest * factor), resistance_of({&id, 1})));
    body.positions.push_back(dof.value * factor);
    add_actuator(id, name_of(id), is_limited ? " ctrl" + range : "", dof.value * factor);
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
      sheet_.approximate(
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
    const std::string name = attribute_text(joints_[id.index]);
    const std::string label = quote(joints_[id.index]);
    if (is_limited)
      sheet_.approximate(fmt::format("the limits of ball joint {} {}", label,
                                     cone > 0 ? "become one cone around them all" : "are left out"));
    if (!is_sprung_evenly)
      sheet_.approximate(
          fmt::format("the springs of ball joint {} are unequal or not at rest, and are left out", label));
    body.lines.push_back(fmt::format(R"(<joint name="{}" type="ball"{}{}{}{}/>)", name,
                                     sheet_.placement(Pose(Eigen::Translation3d(frame.translation()))),
                                     cone > 0 ? fmt::format(R"( range="0 {:.12g}")", cone) : "",
                                     number_attribute("stiffness", is_sprung_evenly ? stiffness : 0),
                                     resistance_of(turns)));
    body.positions.insert(body.positions.end(), {1, 0, 0, 0});
    for (const DofId dof : turns)
      add_actuator(dof, name, " gear=\"" + number_list(axis_of(dof, frame)) + '"', 0);
    if (turns.size() == 2) forbid_twist(turns, body);
  }

  /// A rotation vector has no part along z just if x is as far from the turned y as y is from the turned x.
  void forbid_twist(const std::vector<DofId>& turns, MjcfBody& body) {
    const JointId id = turns.front().joint;
    const Joint& joint = linkage_[id];
    const std::string& name = joints_[id.index];
    const auto arm = [&](DofId dof) {
      return Eigen::Translation3d(axis_of(dof, Pose::Identity()) * sheet_.size / 4);
    };
    Pose centre = joint.mobility_to_parent;
    centre.translation() = child_to_parent(joint) * joint.child_to_mobility.inverse().translation();
    std::array<std::string, 2> tendons;
    for (std::size_t k = 0; k < 2; ++k) {
      const std::string from = sheet_.add_site(sheet_.body(linkage_.parent(id)), name + "_stay",
                                               sheet_.in_body(linkage_.parent(id), centre * arm(turns[k])));
      const std::string to =
          sheet_.add_site(body, name + "_stay", joint.child_to_mobility.inverse() * arm(turns[1 - k]));
      tendons.at(k) = add_tendon("spatial", name + "_stay",
                                 fmt::format(R"(<site site="{}"/><site site="{}"/>)", from, to));
    }
    sheet_.equalities.push_back(
        fmt::format(R"(<tendon tendon1="{}" tendon2="{}"/>)", tendons[0], tendons[1]));
  }

  /// Returns its escaped name.
  std::string add_tendon(std::string_view kind, const std::string& wanted, const std::string& content) {
    std::string name = attribute_text(tendon_names_.claim(wanted));
    sheet_.tendons.push_back(fmt::format(R"(<{0} name="{1}" group="4">{2}</{0}>)", kind, name, content));
    return name;
  }

  MjcfSheet& sheet_;
  const Linkage& linkage_;
  const Servos& servos_;
  LinearCouplings constants_;
  std::set<DofId> coupled_;
  UniqueNames joint_names_;
  UniqueNames equality_names_;
  UniqueNames tendon_names_;
  std::vector<std::string> joints_;
  std::map<DofId, std::string> dof_names_;
};

}  // namespace

void add_mjcf_joints(MjcfSheet& sheet, const Servos& servos, std::span<const PolynomialCoupling> couplings,
                     const MassProperties& token) {
  const Linkage& linkage = sheet.linkage;
  JointWriter writer(sheet, servos, couplings);
  for (const LinkId link : linkage.depth_first()) {
    if (const JointId joint = linkage.parent_joint(link)) writer.add_joint(joint, sheet.body(link));
  }
  for (const JointId closure : linkage.closures()) writer.add_closure(closure, token);
  for (const PolynomialCoupling& coupling : couplings) writer.add_coupling(coupling);
}

}  // namespace daekit
