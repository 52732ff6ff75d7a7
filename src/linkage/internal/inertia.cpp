#include "linkage/internal/inertia.hpp"

#include <Eigen/Eigenvalues>

namespace daekit {

void add_body(MassProperties& total, const MassProperties& body) {
  const double first = total.mass.value_or(0);
  const double second = body.mass.value_or(0);
  const double share = first + second > 0 ? second / (first + second) : 0;
  const Eigen::Vector3d apart = body.com - total.com;
  if (total.inertia && body.inertia) {
    *total.inertia += *body.inertia + first * share * inertia_from_moments(apart * apart.transpose());
  } else {
    total.inertia.reset();
  }
  total.com += share * apart;
  total.mass = first + second;
}

MassProperties transformed(MassProperties mass, const Eigen::Affine3d& transform) {
  mass.com = transform * mass.com;
  if (mass.inertia && !transform.linear().isIdentity(0)) {
    const Eigen::Matrix3d moments = mass.inertia->trace() / 2 * Eigen::Matrix3d::Identity() - *mass.inertia;
    mass.inertia = inertia_from_moments(transform.linear() * moments * transform.linear().transpose());
  }
  return mass;
}

MassProperties with_mass(MassProperties body, double kilograms) {
  if (body.inertia && body.mass != 0.0) *body.inertia *= kilograms / body.mass.value_or(1);
  body.mass = kilograms;
  return body;
}

PrincipalInertia principal_inertia(const Eigen::Matrix3d& inertia) {
  const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver(inertia);
  PrincipalInertia principal{solver.eigenvalues(), solver.eigenvectors()};
  if (principal.axes.determinant() < 0) principal.axes.col(0) *= -1;
  return principal;
}

bool is_possible_inertia(const Eigen::Matrix3d& inertia) {
  if (!inertia.allFinite()) return false;
  const Eigen::Vector3d moments = principal_inertia(inertia).moments;
  return moments[0] > 1e-12 * moments[2] && moments[0] + moments[1] >= moments[2] * (1 - 1e-9);
}

}  // namespace daekit
