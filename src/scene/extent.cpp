#include "scene/extent.hpp"

#include <unordered_map>

namespace daekit {

Eigen::AlignedBox3d rough_bounds(const Linkage& linkage, const Poses& poses) {
  std::unordered_map<const Mesh*, Eigen::AlignedBox3d> known;
  Eigen::AlignedBox3d meshes;
  Eigen::AlignedBox3d origins;
  for (const LinkId link : linkage.links()) {
    origins.extend(poses[link].translation());
    for (const Widget& widget : linkage.widgets(link)) {
      const auto [own, is_new] = known.try_emplace(widget.mesh.get());
      if (is_new) own->second = bounds_of(*widget.mesh);
      if (!own->second.isEmpty())
        meshes.extend(own->second.transformed(Eigen::Affine3d(poses[link] * widget.link_from_mesh)));
    }
  }
  return meshes.isEmpty() || meshes.diagonal().isZero(0) ? origins : meshes;
}

double size_of(const Eigen::AlignedBox3d& bounds, const Linkage& linkage) {
  const double size = bounds.isEmpty() ? 0 : bounds.diagonal().norm();
  return std::isnormal(size) ? size : 1 / linkage.meter;
}

}  // namespace daekit
