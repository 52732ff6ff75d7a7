// What the links of a model collide with.
#pragma once

#include "contact/solids.hpp"

namespace daekit {

/// By link.
using Colliders = std::vector<std::vector<CollisionShape>>;

/// Whether no link has a collision shape, and some link has triangles to stand in for them.
[[nodiscard]] bool collides_by_meshes(const Linkage& linkage);

/// Each link's shapes. If `by_meshes` is set, a link without any has those of `Solids::shapes_of`.
[[nodiscard]] Colliders colliders_of(const Linkage& linkage, Solids& solids, bool by_meshes);
/// Those of one link.
[[nodiscard]] std::vector<CollisionShape> colliders_of(const Linkage& linkage, LinkId link, Solids& solids,
                                                       bool by_meshes);

}  // namespace daekit
