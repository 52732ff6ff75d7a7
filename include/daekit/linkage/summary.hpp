// Totals over a posed linkage.
#pragma once

#include <daekit/api.hpp>
#include <daekit/linkage/poses.hpp>

namespace daekit {

struct Summary {
  std::size_t links = 0;
  std::size_t joints = 0;  ///< Closures included.
  std::size_t closures = 0;
  std::size_t dof = 0;  ///< Of the tree joints, locked or not. See also `count_freedoms`.
  std::size_t widgets = 0;
  double mass = 0;
  std::size_t triangles = 0;
  double area = 0;
  Eigen::AlignedBox3d bounds;  ///< In the world, over the vertices in use; `isEmpty()` if there are none.
  std::size_t shapes = 0;      ///< Collision shapes.
};

/// The linkage's counts, mass, area and bounds. `poses` must be of this linkage, which is not checked.
///
///     std::cout << summarise(linkage, world_poses(linkage)).bounds.sizes() << '\n';
[[nodiscard]] DAEKIT_API Summary summarise(const Linkage& linkage, const Poses& poses);

struct CentreOfMass {
  double mass = 0;
  Eigen::Vector3d position = Eigen::Vector3d::Zero();  ///< In the world; zero if there is no mass.
};

/// The mass of `root` and all that it carries, and its centre. A null `root` stands for the whole linkage.
/// `poses` is as for `summarise`. Throws std::out_of_range if there is no such link.
///
///     const CentreOfMass leg = centre_of_mass(linkage, world_poses(linkage), linkage.find_link("thigh"));
[[nodiscard]] DAEKIT_API CentreOfMass centre_of_mass(const Linkage& linkage, const Poses& poses,
                                                     LinkId root = {});

}  // namespace daekit
