#include <daekit/linkage/summary.hpp>

#include "linkage/internal/measure.hpp"

namespace daekit {

Summary summarise(const Linkage& linkage, const Poses& poses) {
  return linkage::measure(linkage, poses, linkage::Area::measured);
}

CentreOfMass centre_of_mass(const Linkage& linkage, const Poses& poses, LinkId root) {
  CentreOfMass centre;
  Eigen::Vector3d moment = Eigen::Vector3d::Zero();
  for (const LinkId link : linkage.depth_first(root)) {
    const double mass = mass_of(linkage[link]);
    if (mass == 0) continue;
    centre.mass += mass;
    moment += mass * (poses[link] * linkage[link].mass_properties->com);
  }
  if (centre.mass != 0) centre.position = moment / centre.mass;
  return centre;
}

}  // namespace daekit
