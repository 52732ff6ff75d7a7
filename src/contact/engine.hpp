// All that daekit asks of FCL. It passes plain data only, so that a program can load it on demand.
#pragma once

#include <daekit/linkage/shapes.hpp>

namespace daekit {

struct Touch {
  double depth = 0;
  Eigen::Vector3d point = Eigen::Vector3d::Zero();
};

struct CollisionEngine {
  /// Takes no plane. The mesh of a hull must be convex, and any mesh must have triangles.
  std::shared_ptr<const void> (*prepare)(const CollisionShape& shape);
  /// Between two meshes, the depth is that of the pair of triangles that cross furthest.
  std::optional<Touch> (*collide)(const void* first, const Pose& first_pose, const void* second,
                                  const Pose& second_pose);
};

/// A CollisionEngine, or null if there is none.
extern "C" const void* daekit_collision_engine();

}  // namespace daekit
