// The names, numbers and limits that URDF and MJCF write alike.
#pragma once

#include <fmt/format.h>

#include "linkage/internal/flat_names.hpp"
#include "support/text.hpp"
#include "support/unique_names.hpp"

namespace daekit {

/// Stands in for a missing limit, in metres or radians.
inline constexpr double far_limit = 1000;

/// With at most this many significant digits.
[[nodiscard]] inline std::string number_text(double number, int digits = 15) {
  return fmt::format("{:.{}g}", number, digits);
}

/// With spaces between them, and rounding noise as 0.
template <class Numbers>
[[nodiscard]] std::string number_list(const Numbers& numbers) {
  std::string text;
  for (const double number : numbers)
    text.append(text.empty() ? "" : " ").append(number_text(std::abs(number) < 1e-15 ? 0.0 : number));
  return text;
}

[[nodiscard]] inline std::string rgba_text(const Eigen::Vector3d& colour, double opacity) {
  return fmt::format("{:.6g} {:.6g}", fmt::join(colour, " "), opacity);
}

/// A DoF's limits times `factor`, with `far_limit` for one that it lacks.
[[nodiscard]] inline std::array<double, 2> both_limits(const Dof& dof, double factor) {
  const double lower =
      std::isfinite(dof.lower) ? dof.lower * factor : std::fmin(0, dof.upper * factor) - far_limit;
  return {lower, std::isfinite(dof.upper) ? dof.upper * factor : std::max(0.0, lower) + far_limit};
}

/// The names of all links or all joints, by id.
template <class IdType>
[[nodiscard]] std::vector<std::string> robot_names(const Linkage& linkage, IdRange<IdType> ids,
                                                   UniqueNames& names) {
  return flat_names(linkage, ids, [&](const std::string& name) { return names.claim(printable(name)); });
}

}  // namespace daekit
