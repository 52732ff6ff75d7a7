#include "formats/mjcf/mjcf_actuators.hpp"

#include <numbers>
#include <set>

#include "diagnostics/codes/solving.hpp"
#include "formats/robots/drive_motion.hpp"
#include "formats/robots/joint_loads.hpp"
#include "linkage/internal/mimic_limits.hpp"
#include "posing/names.hpp"

namespace daekit {
namespace {

/// The share of its range within which a servo reaches its effort limit.
constexpr double saturating_share = 0.02;
/// The most that a servo gives way under its load: in radians, or relative to the size of what moves.
constexpr double sag = 5e-3;

/// The options, with their names resolved.
struct ActuatorRequest {
  std::set<DofId> passive;
  std::map<DofId, Gain> gains;
  std::optional<Gain> common_gain;
};

ActuatorRequest resolve_request(const MjcfModel& model, const SimulationOptions& options) {
  const Linkage& linkage = model.linkage;
  Output& output = model.output;
  ActuatorRequest request;
  for (const std::string& joint : options.passive) {
    for (const DofId dof : resolve_dofs(linkage, joint, output.reporter())) request.passive.insert(dof);
  }
  const LinearCouplings couplings(linkage);
  const auto has_no_actuator = [&](DofId dof) {
    return couplings.is_constant(dof) || linkage.coupling(dof) != nullptr || model.is_free(dof.joint) ||
           request.passive.contains(dof);
  };
  for (const Gain& gain : options.gains) {
    if (!(gain.kp > 0) || !(gain.kv.value_or(0) >= 0) || !std::isfinite(gain.kp + gain.kv.value_or(0)))
      output.report(codes::invalid_request, "a gain is out of range",
                    "Give a finite kp above 0, and a finite kv from 0 up.");
    if (gain.joint.empty()) {
      request.common_gain = gain;
      continue;
    }
    std::vector<DofId> dofs = resolve_dofs(linkage, gain.joint, output.reporter());
    if (std::erase_if(dofs, has_no_actuator) > 0 && dofs.empty())
      output.report(codes::invalid_request,
                    "joint " + quote(gain.joint) + " has no actuator, and so takes no gain",
                    "It is fixed, free or passive, or follows another joint.");
    for (const DofId dof : dofs) request.gains.insert_or_assign(dof, gain);
  }
  if (!options.gains.empty() && options.actuators != Actuators::position)
    output.report(codes::option_unused, "only position actuators have gains");
  return request;
}

/// To four digits, so that the file and the notes show what is used.
double to_four_digits(double gain) { return parse_number<double>(number_text(gain, 4)).value_or(gain); }

class ActuatorPlanner {
 public:
  ActuatorPlanner(const MjcfModel& model, std::span<const Support> supports, Actuation& actuation)
      : model_(model), linkage_(model.linkage), actuation_(actuation), loads_(linkage_) {
    for (const Support& support : supports) {
      LinkId link = support.link;
      while (link && leg_joints_.insert(linkage_.parent_joint(link)).second) link = linkage_.carrier(link);
    }
  }

  Actuator& add_actuator(const Drive& drive, double needed) {
    Actuator& actuator = actuation_.by_dof[drive.dof];
    const double given = linkage_[drive.dof].effort_limit;
    const bool has_limit = given > 0 && std::isfinite(given);
    const bool is_enough = has_limit && given > 1.05 * std::abs(needed);
    const JointLoad load = loads_.of(drive);
    actuator.holding_effort = needed;
    actuator.effort_limit =
        is_enough ? given : std::max(has_limit ? 2 * load.effort : load.effort_limit(), 2 * std::abs(needed));
    estimated += has_limit ? 0 : 1;
    if (has_limit && !is_enough) {
      model_.approximate(
          fmt::format("joint {} needs an effort of {} to hold the pose, so its limit of {} becomes {}",
                      quote(linkage_.name(drive.dof.joint)), rounded(std::abs(needed)), rounded(given),
                      rounded(actuator.effort_limit)));
    }
    return actuator;
  }

  void tune(const Drive& drive, const std::optional<Gain>& gain, Actuator& servo) {
    const double step = actuation_.timestep;
    const double inertia = inertia_seen(linkage_, model_.poses, drive);
    servo.stiffness = gain ? gain->kp : to_four_digits(stiffness_for(drive, servo));
    // A stiffer spring on this inertia would swing within a few steps.
    const double least_inertia = servo.stiffness * step * step / 4;
    const double critical = 2 * std::sqrt(servo.stiffness * (inertia + least_inertia));
    // At its effort limit, a servo must start to brake earlier than critical damping makes it.
    const double braking_time = 0.4 * std::sqrt(span_of(drive.dof) * inertia / servo.effort_limit);
    const double braking = std::min(servo.stiffness * braking_time, inertia / step);
    // A leg on the ground moves the body, which is far heavier than its own links.
    const bool is_leg = std::any_of(drive.rates.begin(), drive.rates.end(), [&](const Setting& rate) {
      return leg_joints_.contains(rate.dof.joint);
    });
    const double standing = is_leg ? 0.02 * servo.stiffness : 0;
    servo.damping = gain && gain->kv ? *gain->kv : to_four_digits(std::max({critical, braking, standing}));
    // MuJoCo integrates a saturated actuator explicitly, so with less than half of `damping * step` it
    // chatters.
    raise_armature(drive.dof, std::max(least_inertia, 0.6 * servo.damping * step));
  }

  /// MuJoCo's constraints give way in inverse proportion to the mass of their bodies.
  void add_armature_to_light_dofs(const Drive& drive) {
    double mass = 0;
    double inertia = 0;
    for (const Setting& moved : drive.rates) {
      mass = std::max(mass, loads_.mass_on(moved.dof.joint));
      if (is_angle(linkage_, moved.dof)) inertia = std::max(inertia, loads_.of(moved.dof).inertia);
    }
    if (inertia == 0) inertia = mass * std::pow(model_.size * linkage_.meter / 10, 2);
    for (const Setting& moved : drive.rates)
      raise_armature(moved.dof,
                     1e-3 * (is_angle(linkage_, moved.dof) ? inertia : mass) - loads_.of(moved.dof).inertia);
  }

  std::size_t estimated = 0;  ///< The effort limits that the file does not give.

 private:
  /// A radian, or the size of what moves.
  [[nodiscard]] double unit_of(DofId dof) const {
    return is_angle(linkage_, dof) ? 1 : model_.moving_size * linkage_.meter;
  }

  /// The range, up to half a turn or the size of what moves.
  [[nodiscard]] double span_of(DofId dof) const {
    return std::clamp(range_of(linkage_[dof]).span() * si_factor(linkage_, dof), 0.01 * unit_of(dof),
                      is_angle(linkage_, dof) ? std::numbers::pi : unit_of(dof));
  }

  [[nodiscard]] double stiffness_for(const Drive& drive, const Actuator& servo) const {
    const JointLoad load = loads_.of(drive);
    // Files say "no limit" by a huge one.
    const double effort = std::min(servo.effort_limit, 10 * std::max(load.effort, load.payload));
    double weight = std::abs(servo.holding_effort);
    // On a welded base an arm is to be exact, at this pose above all. Legs are not to be rigid.
    if (!model_.free_roots[linkage_.child(drive.dof.joint).index])
      weight = std::max(3 * weight, std::min(load.effort, servo.effort_limit));
    return std::max(effort / (saturating_share * span_of(drive.dof)), weight / (sag * unit_of(drive.dof)));
  }

  void raise_armature(DofId dof, double armature) {
    if (armature > 0)
      actuation_.armatures[dof] = std::max(actuation_.armatures[dof], to_four_digits(armature));
  }

  const MjcfModel& model_;
  const Linkage& linkage_;
  Actuation& actuation_;
  JointLoads loads_;
  std::set<JointId> leg_joints_;
};

void list_actuators(const MjcfModel& model, const Actuation& actuation) {
  for (const auto& [dof, actuator] : actuation.by_dof) {
    const auto armature = actuation.armatures.find(dof);
    std::string text =
        fmt::format("joint {} has an effort limit of {} {}",
                    quote(dof_name(model.linkage, dof, model.linkage.name(dof.joint))),
                    rounded(actuator.effort_limit), is_angle(model.linkage, dof) ? "N·m" : "N");
    if (actuator.stiffness > 0)
      text += fmt::format(", kp {}, kv {}", rounded(actuator.stiffness), rounded(actuator.damping));
    if (armature != actuation.armatures.end()) text += ", armature " + rounded(armature->second);
    model.output.report(codes::actuator_chosen, std::move(text));
  }
}

}  // namespace

Actuation plan_actuation(const MjcfModel& model, const SimulationOptions& options,
                         std::span<const Support> supports) {
  const Linkage& linkage = model.linkage;
  const ActuatorRequest request = resolve_request(model, options);
  if (model.output.failed()) return {};
  std::vector<DofId> held;
  held.reserve(request.gains.size());
  for (const auto& entry : request.gains) held.push_back(entry.first);
  std::optional<std::vector<Drive>> drives = find_drives(linkage, held);
  const bool stands = options.base == Base::free || options.floor;
  const std::optional<std::vector<double>> efforts =
      stands ? find_stance_efforts(linkage, supports, held) : find_efforts(linkage, held);
  if (!drives || !efforts) {
    model.output.report(codes::too_many_dofs,
                        "the loops and couplings tie too many joints together to choose their actuators");
    return {};
  }
  Actuation actuation{linkage.closures().empty() ? 0.002 : 0.0005, std::move(*drives), {}, {}};
  ActuatorPlanner planner(model, supports, actuation);
  const std::vector<std::size_t> offsets = value_offsets(linkage);
  for (const Drive& drive : actuation.drives) {
    model.output.context.check_stop();
    planner.add_armature_to_light_dofs(drive);
    if (options.actuators == Actuators::none || model.is_free(drive.dof.joint) ||
        request.passive.contains(drive.dof))
      continue;
    Actuator& actuator =
        planner.add_actuator(drive, (*efforts)[offsets[drive.dof.joint.index] + drive.dof.index]);
    const auto own = request.gains.find(drive.dof);
    if (options.actuators == Actuators::position)
      planner.tune(drive, own != request.gains.end() ? own->second : request.common_gain, actuator);
  }
  if (planner.estimated > 0)
    model.output.note(codes::limit_estimated,
                      "the load gives the effort limit of " + grouped_count(planner.estimated, "actuator"),
                      {});
  if (options.list_actuators) list_actuators(model, actuation);
  return actuation;
}

}  // namespace daekit
