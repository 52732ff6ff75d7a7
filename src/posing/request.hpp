// What posing and sweeping share: turning a Posing into a request, and checking it.
#pragma once

#include <daekit/linkage/statics.hpp>
#include <daekit/posing/posing.hpp>

#include "diagnostics/reporter.hpp"

namespace daekit {

inline constexpr double posing_tolerance = 1e-5;

/// "a distance of 0.1 and 0.2 rad"
[[nodiscard]] std::string describe_miss(const PoseError& error);

/// Warns of a value that will not hold, or that is outside its limits.
void check_setting(const Linkage& linkage, const Setting& setting, bool solving, Reporter& reporter);

[[nodiscard]] SolveRequest resolve_posing(const Linkage& linkage, const Posing& posing, bool solving,
                                          Reporter& reporter);

[[nodiscard]] Pose pose_in_link(const Linkage& linkage, const Track& frame);
[[nodiscard]] std::vector<DofId> dofs_set_by(const SolveRequest& request);

/// Notes the joints of loops that bear a load although they are not held. False, with an error, if efforts
/// cannot be found.
bool check_load_bearers(const Linkage& linkage, std::span<const DofId> held, const Posing& posing,
                        Reporter& reporter);

/// Reports why a linkage that assembles comes to no rest. False if that is not the case.
bool report_restless(const Linkage& linkage, const Rest& rest, Reporter& reporter);

}  // namespace daekit
