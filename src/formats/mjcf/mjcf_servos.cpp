#include "formats/mjcf/mjcf_servos.hpp"

#include "diagnostics/codes/solving.hpp"
#include "formats/robots/joint_loads.hpp"

namespace daekit {
namespace {

/// How far a servo gives way under its whole load: in radians, or relative to the linkage's size.
constexpr double sag = 1e-3;

/// MuJoCo's constraints give way in inverse proportion to the mass of their bodies.
void add_armature_to_light_dofs(const MjcfModel& model, const JointLoads& loads, const Drive& drive,
                                Servos& servos) {
  const Linkage& linkage = model.linkage;
  double mass = 0;
  double inertia = 0;
  for (const Setting& moved : drive.rates) {
    mass = std::max(mass, loads.mass_on(moved.dof.joint));
    if (is_angle(linkage, moved.dof)) inertia = std::max(inertia, loads.of(moved.dof).inertia);
  }
  if (inertia == 0) inertia = mass * std::pow(model.size * linkage.meter / 10, 2);
  for (const Setting& moved : drive.rates) {
    const double lacking =
        1e-3 * (is_angle(linkage, moved.dof) ? inertia : mass) - loads.of(moved.dof).inertia;
    if (lacking > 0) servos.armatures[moved.dof] = std::max(servos.armatures[moved.dof], lacking);
  }
}

}  // namespace

Servos plan_servos(const MjcfModel& model) {
  const Linkage& linkage = model.linkage;
  Servos servos{linkage.closures().empty() ? 0.002 : 0.0005, {}, {}};
  const std::optional<std::vector<Drive>> drives = find_drives(linkage);
  const std::optional<std::vector<double>> efforts = find_efforts(linkage);
  if (!drives || !efforts) {
    model.output.report(codes::too_many_dofs,
                        "the loops and couplings tie too many joints together to choose their actuators");
    return servos;
  }
  const JointLoads loads(linkage);
  const std::vector<std::size_t> offsets = value_offsets(linkage);
  std::size_t estimated = 0;
  for (const Drive& drive : *drives) {
    const JointLoad load = loads.of(drive);
    const double given = linkage[drive.dof].effort_limit;
    const double needed = std::abs((*efforts)[offsets[drive.dof.joint.index] + drive.dof.index]);
    const bool has_limit = given > 0 && std::isfinite(given);
    Servo& servo = servos.by_dof[drive.dof];
    servo.effort_limit = has_limit && given > 1.05 * needed ? given : load.effort_limit();
    estimated += has_limit ? 0 : 1;
    if (has_limit && servo.effort_limit != given) {
      model.approximate(
          fmt::format("joint {} needs an effort of {} to hold the pose, so its limit of {} becomes {}",
                      quote(linkage.name(drive.dof.joint)), rounded(needed), rounded(given),
                      rounded(servo.effort_limit)));
    }
    servo.stiffness = load.effort / (sag * (is_angle(linkage, drive.dof) ? 1 : model.size * linkage.meter));
    const double armature = servo.stiffness * servos.timestep * servos.timestep;
    servo.damping = 2 * std::sqrt(servo.stiffness * (load.inertia + armature));
    servos.armatures[drive.dof] = std::max(servos.armatures[drive.dof], armature);
    add_armature_to_light_dofs(model, loads, drive, servos);
  }
  if (estimated > 0)
    model.output.note(codes::limit_estimated,
                      "the load gives the effort limit of " + grouped_count(estimated, "actuator"), {});
  return servos;
}

}  // namespace daekit
