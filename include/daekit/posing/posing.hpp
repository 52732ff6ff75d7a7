// Posing a linkage by the names that a person types, with diagnostics. A joint or link is given by its path,
// or by its name where that is unique. Lengths are in the linkage's unit, and angles in radians.
#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/io/input.hpp>
#include <daekit/linkage/sweep.hpp>
#include <daekit/posing/measurements.hpp>
#include <daekit/scene/scene.hpp>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace daekit {

struct NamedSetting {
  std::string joint;           ///< `JOINT`, or one of its DoF as `JOINT:ez`.
  std::vector<double> values;  ///< One for each DoF.
};

struct NamedReach {
  std::string frame;                                   ///< `LINK` or `LINK:SUBFRAME`.
  Eigen::Vector3d position = Eigen::Vector3d::Zero();  ///< In the world.
  std::optional<Eigen::Quaterniond> orientation;
};

struct Posing {
  std::vector<NamedSetting> set;  ///< Of two values for one DoF, the later holds.
  std::vector<NamedReach> reach;  ///< Implies `solve`.
  bool solve = false;             ///< Hold the joints that are set, and move the others.
  int restarts = 100;             ///< As in SolveRequest.
  bool settle = false;   ///< Hold the joints that are set, and let the others come to rest. Not with `reach`.
  bool efforts = false;  ///< Measure those that hold the pose.
  bool contacts = false;  ///< Look for links that touch.

  /// Whether the solver has a say.
  [[nodiscard]] bool solves() const { return solve || settle || !reach.empty(); }
};

/// A result, and what was measured on the way to it. The residuals of a solve are there after an error too.
template <class T>
struct [[nodiscard]] Posed : Result<T> {
  Measurements measured{};
};

/// Sets and solves joints in place. A missed target is a warning. After an error, such as an unknown name or
/// a loop that cannot be shut, the result is false and the linkage is as it was.
///
///     const auto posed = pose_linkage(linkage, {.set = {{"elbow", {0.5}}}, .solve = true, .efforts = true});
///     if (posed) std::cout << render_tree(linkage, {}, posed.measured);
DAEKIT_API Posed<void> pose_linkage(Linkage& linkage, const Posing& posing);

/// A time in a clip.
struct Moment {
  std::string clip;  ///< Empty: the first.
  double time = 0;   ///< In seconds from the clip's start.
};

/// For a scene it takes the pose of the moment first, if there is one, and updates the widgets last. A time
/// outside the clip is a warning. After an error the joints are as the moment left them.
///
///     const auto posed = pose_linkage(scene, {}, Moment{"walk", 0.5});
DAEKIT_API Posed<void> pose_linkage(Scene& scene, const Posing& posing,
                                    const std::optional<Moment>& moment = {});

struct NamedClosure {
  std::string parent;  ///< `LINK` or `LINK:SUBFRAME`, as is the child.
  std::string child;
  Mobility mobility = JointType::spherical;
};

/// Adds a closure between each two frames, and moves no link. One that is open is a warning. After an error,
/// such as an unknown name, the result is false and the linkage is as it was.
///
///     const std::vector<NamedClosure> closures{{"coupler:end", "rocker:end", JointType::revolute}};
///     const auto closed = close_loops(linkage, closures);
DAEKIT_API Result<void> close_loops(Linkage& linkage, std::span<const NamedClosure> closures);

/// Drives a joint.
struct NamedRange {
  std::string joint;  ///< `JOINT:ez`, or `JOINT` if it has one DoF.
  double from = 0;
  double to = 0;
  std::size_t steps = 1;  ///< Equal intervals, at most a million.
};

/// Moves a frame through points.
struct NamedPath {
  std::string frame;  ///< `LINK` or `LINK:SUBFRAME`.
  /// A table as a spreadsheet saves it, with at most a million rows of `x y z` or `x y z qw qx qy qz`.
  std::filesystem::path points;
  /// If not empty, their positions and orientations take the table's place. `sweep` says when they throw.
  std::vector<Reach> given{};
};

struct NamedSweep {
  std::variant<NamedRange, NamedPath> along;
  std::vector<std::string> tracks{};  ///< Each `LINK` or `LINK:SUBFRAME`.
  Posing posing{};                    ///< What else to hold and to reach. A sweep always solves.
  /// If set, it gets each sample as soon as that is solved, and the result holds none.
  std::function<void(const SweepRequest&, const SweepSample&)> on_sample{};
};

/// Samples that do not assemble or miss their point are marked, and counted in a warning. If none assembles,
/// that is an error, which comes with the samples all the same. There is no value if the request is faulty,
/// or if the sweep is cancelled.
///
///     const auto turn = sweep_linkage(linkage, {NamedRange{"drive", 0, 6.28, 360}, {"coupler:tracer"}});
///     if (turn) std::cout << render_csv({{linkage, *turn}});
DAEKIT_API Result<Sweep> sweep_linkage(const Linkage& linkage, const NamedSweep& request,
                                       const ReadOptions& read = {});

}  // namespace daekit
