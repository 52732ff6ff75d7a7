// Gravity and springs. Energies and efforts are in SI units, whatever the linkage's unit. So is a spring's
// stiffness: newtons per metre, or newton metres per radian.
#pragma once

#include <daekit/api.hpp>
#include <daekit/linkage/solve.hpp>

namespace daekit {

/// The most DoF that `find_drives` and `find_efforts` work on as one: those that loops and couplings tie
/// together. For `find_rest`, it is all those that move one another. There may be up to ten times as many,
/// and as many loops, if the DoF times their freedoms are at most its square.
inline constexpr std::size_t most_tied_dofs = 1000;

/// The linkage's own gravity, or else 9.81 m/s² down its up axis.
///
///     const Eigen::Vector3d down = gravity_of(linkage).normalized();
[[nodiscard]] DAEKIT_API Eigen::Vector3d gravity_of(const Linkage& linkage);

/// The energy in joules of the enabled springs and of the masses, counted from the world's origin.
///
///     std::cout << potential_energy(linkage) << " J\n";
[[nodiscard]] DAEKIT_API double potential_energy(const Linkage& linkage);

/// A DoF that drives others.
struct Drive {
  DofId dof;
  /// How fast each DoF that is tied to it moves, itself included, for a unit rate while the other drives
  /// stand.
  std::vector<Setting> rates;
};

/// DoF that decide all others at this pose, in the order of their ids: those that are `held`, and as many
/// more as that takes. In a loop it prefers those with a target or an effort limit, and then limited joints
/// of one axis. Returns `nullopt` past the limit of `most_tied_dofs`. Throws
/// std::out_of_range if a held DoF is not in the linkage.
///
///     if (const auto drives = find_drives(linkage))
///       for (const Drive& drive : *drives) std::cout << linkage.path(drive.dof.joint) << '\n';
[[nodiscard]] DAEKIT_API std::optional<std::vector<Drive>> find_drives(const Linkage& linkage,
                                                                       std::span<const DofId> held = {});

/// The force or torque that each DoF must exert to hold the pose, in a list like that of `all_values`. The
/// drives bear the load, and share it in the least-squares sense if there are more than enough. The other DoF
/// of a loop have 0. One that follows a formula, or is locked in a loop, has `unset`. Returns `nullopt`
/// past the limit of `most_tied_dofs`, and throws as `find_drives` does.
///
///     const std::size_t elbow = value_offsets(linkage).at(linkage.find_joint("elbow").index);
///     if (const auto efforts = find_efforts(linkage)) std::cout << efforts->at(elbow) << " N m\n";
[[nodiscard]] DAEKIT_API std::optional<std::vector<double>> find_efforts(const Linkage& linkage,
                                                                         std::span<const DofId> held = {});

enum class RestOutcome : std::uint8_t {
  found,
  not_assembled,  ///< The solution says which joints are at fault.
  falls,          ///< Nothing stops a slide, so the energy has no minimum.
  too_many_dofs,
  still_moving,  ///< The search ran out of steps.
};

struct Rest {
  RestOutcome outcome = RestOutcome::found;
  Solution solution;  ///< It has converged only if the rest is found.
  DofId falling{};    ///< The slide that nothing stops.
};

/// Holds the `set` DoF, and moves the others downhill from their values to a minimum of the potential energy,
/// within limits and locks and with the loops shut. Targets and postures have no bearing. If it finds no
/// rest, `outcome` says why. Throws as `solve` does.
///
///     const Rest rest = find_rest(linkage);
///     if (rest.outcome == RestOutcome::found) set_all_values(linkage, rest.solution.values);
[[nodiscard]] DAEKIT_API Rest find_rest(const Linkage& linkage, std::span<const Setting> set = {});

}  // namespace daekit
