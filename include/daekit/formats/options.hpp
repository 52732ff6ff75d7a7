// How `write_linkage` writes a format.
#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/diagnostic.hpp>
#include <daekit/io/collada_version.hpp>
#include <daekit/linkage/colour_space.hpp>
#include <optional>
#include <string>
#include <vector>

namespace daekit {

/// Which way is up in the output. The model is turned so that its own up axis points that way.
enum class OutputUp {
  usual,  ///< The format's habit: `y` for glTF, `z` for URDF and MJCF, `keep` for OBJ and STL.
  keep,   ///< No turn.
  x,
  y,
  z,
};

/// How a robot is tied to the world.
enum class Base {
  as_loaded,
  fixed,  ///< A floating base is welded where it is.
  free,   ///< The base floats, and starts at rest on the floor.
};

/// What moves each drive.
enum class Actuators {
  position,  ///< A servo, whose control is the joint's value.
  motor,     ///< Its control is the force or torque.
  none,
};

/// The gains of position actuators, in SI units.
struct Gain {
  std::string joint;           ///< As for `pose_linkage`. Empty: every joint that has no gain of its own.
  double kp = 0;               ///< The effort for an error of a radian or a metre. It must be positive.
  std::optional<double> kv{};  ///< The effort against a unit of speed. Without it, daekit chooses one.
};

/// What MJCF adds to a model, so that MuJoCo can simulate it.
///
///     const SimulationOptions standing{.base = Base::free, .floor = true, .gains = {{"knee", 80, 2}}};
///     const auto written = write_linkage(linkage, "robot.xml", {.simulation = standing});
struct SimulationOptions {
  Base base = Base::as_loaded;
  bool floor = false;  ///< Add a ground plane and a light.
  Actuators actuators = Actuators::position;
  std::vector<std::string> passive{};  ///< The joints that get no actuator.
  std::vector<Gain> gains{};           ///< Of two for one joint, the later holds.
  bool list_actuators = false;         ///< Give a note with the effort limit and the gains of each.
};

/// `up`, `flatten`, `kinematics`, `collada` and `simulation` give a warning where they mean nothing to the
/// format.
struct ConvertOptions {
  OutputUp up = OutputUp::usual;
  /// For `.glb`: one mesh in world space, and no links. `.obj` and `.stl` are always flat.
  bool flatten = false;
  std::string title{};        ///< For `.html`. Empty means the stem of the path.
  Diagnostics diagnostics{};  ///< For an `.html` page to list.
  bool kinematics = false;    ///< For `.dae` and `.zae`: add COLLADA's own kinematics and physics.
  /// For `.dae` and `.zae`. `automatic` is 1.5 with `kinematics` and for a model that was loaded from COLLADA
  /// 1.5, and else 1.4.1.
  ColladaVersion collada = ColladaVersion::automatic;
  SimulationOptions simulation{};  ///< For MJCF.
  /// For `.dae` and `.zae`: convert the colours, if the model's are known to be in the other space.
  ColourSpace colours = ColourSpace::unspecified;
};

/// Whether this build of daekit holds the viewer. Without it, writing `.html` fails with `viewer-not-built`.
///
///     const auto written = write_linkage(linkage, has_viewer() ? "arm.html" : "arm.glb");
[[nodiscard]] DAEKIT_API bool has_viewer();

}  // namespace daekit
