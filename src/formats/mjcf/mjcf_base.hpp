// The bodies that float freely, and how a robot is tied to the world.
#pragma once

#include "formats/common/output.hpp"
#include "formats/robots/stance.hpp"

namespace daekit {

/// By link: the nearest link at or above it whose joint is free, or null. A free joint has six DoF, and
/// nothing limits, drives or resists them.
[[nodiscard]] std::vector<LinkId> free_roots_of(const Linkage& linkage);

/// Frees or welds the base. Returns the links that are then a free base. Reports an error for a mechanism
/// that has none to free.
[[nodiscard]] std::vector<LinkId> choose_base(Linkage& linkage, Base base, Output& output);

/// Moves each base to rest at height 0, unless the model has shapes that stand still, and so a ground of its
/// own.
void put_on_floor(Linkage& linkage, std::span<const LinkId> bases, const Colliders& colliders,
                  Solids& solids);

/// Where the ground bears each free body that has joints of its own.
[[nodiscard]] std::vector<Support> supports_of_bases(const Linkage& linkage, const Colliders& colliders,
                                                     Solids& solids);

}  // namespace daekit
