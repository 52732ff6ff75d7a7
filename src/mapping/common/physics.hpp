// What reading and writing COLLADA physics agree on.
#pragma once

#include <numbers>
#include <string_view>

namespace daekit {

/// The id of the `<physics_model>` that daekit writes, and how the sid of each of its bodies starts.
inline constexpr std::string_view own_physics_model = "physics-model";
inline constexpr std::string_view own_body_prefix = "body-";

/// The sid of an angular `<stiffness>` that daekit writes. daekit 0.1.0 gave none, and wrote SI units.
inline constexpr std::string_view per_degree_sid = "per-degree";

/// An angular stiffness or damping of 1, in SI units. COLLADA counts in degrees, and its torques in kilograms
/// and the file's unit of length.
[[nodiscard]] constexpr double angular_spring_unit(double meter) {
  return meter * meter * 180 / std::numbers::pi;
}

}  // namespace daekit
