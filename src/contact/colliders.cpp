#include "contact/colliders.hpp"

namespace daekit {

bool collides_by_meshes(const Linkage& linkage) {
  bool has_triangles = false;
  for (const LinkId link : linkage.links()) {
    if (!linkage.shapes(link).empty()) return false;
    for (const Widget& widget : linkage.widgets(link))
      has_triangles = has_triangles || count_triangles(*widget.mesh) > 0;
  }
  return has_triangles;
}

std::vector<CollisionShape> colliders_of(const Linkage& linkage, LinkId link, Solids& solids,
                                         bool by_meshes) {
  if (!by_meshes && linkage.shapes(link).empty()) return {};
  return solids.shapes_of(linkage, link);
}

Colliders colliders_of(const Linkage& linkage, Solids& solids, bool by_meshes) {
  Colliders colliders;
  for (const LinkId link : linkage.links())
    colliders.push_back(colliders_of(linkage, link, solids, by_meshes));
  return colliders;
}

}  // namespace daekit
