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

Colliders colliders_of(const Linkage& linkage, Solids& solids, bool by_meshes) {
  Colliders colliders(linkage.links().size());
  for (const LinkId link : linkage.links()) {
    if (by_meshes || !linkage.shapes(link).empty()) colliders[link.index] = solids.shapes_of(linkage, link);
  }
  return colliders;
}

}  // namespace daekit
