// The arithmetic of masses.
#pragma once

#include <array>
#include <daekit/linkage/link.hpp>

namespace daekit {

[[nodiscard]] inline double mass_of(const Link& link) {
  return link.mass_properties ? link.mass_properties->mass.value_or(0) : 0;
}

/// The inertia tensor for the second moments of a mass, which are the integral of `r r^T`.
[[nodiscard]] inline Eigen::Matrix3d inertia_from_moments(const Eigen::Matrix3d& moments) {
  return moments.trace() * Eigen::Matrix3d::Identity() - moments;
}

/// `xx xy xz yy yz zz`
[[nodiscard]] inline std::array<double, 6> inertia_entries(const Eigen::Matrix3d& tensor) {
  return {tensor(0, 0), tensor(0, 1), tensor(0, 2), tensor(1, 1), tensor(1, 2), tensor(2, 2)};
}

[[nodiscard]] inline Eigen::Matrix3d inertia_from_entries(std::span<const double> n) {
  return (Eigen::Matrix3d() << n[0], n[1], n[2], n[1], n[3], n[4], n[2], n[4], n[5]).finished();
}

/// Joins a body to a total. The inertia stays known only if both are.
void add_body(MassProperties& total, const MassProperties& body);

/// The same mass, with each of its points moved.
[[nodiscard]] MassProperties transformed(MassProperties mass, const Eigen::Affine3d& transform);

/// The same distribution with another total. A body that has an inertia must have a mass.
[[nodiscard]] MassProperties with_mass(MassProperties body, double kilograms);

struct PrincipalInertia {
  Eigen::Vector3d moments;  ///< Rising.
  Eigen::Matrix3d axes;     ///< A rotation, whose columns they are.
};
[[nodiscard]] PrincipalInertia principal_inertia(const Eigen::Matrix3d& inertia);

/// Whether a solid can have it: each principal moment is positive, and no more than the other two together.
[[nodiscard]] bool is_possible_inertia(const Eigen::Matrix3d& inertia);

}  // namespace daekit
