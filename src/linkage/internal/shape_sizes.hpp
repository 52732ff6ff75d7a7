// Which members each kind of collision shape uses.
#pragma once

#include <array>
#include <daekit/linkage/shapes.hpp>

namespace daekit {

/// In the order of ShapeKind.
inline constexpr std::array<std::string_view, 7> shape_kind_names{"box",   "sphere", "cylinder", "capsule",
                                                                  "plane", "hull",   "mesh"};

[[nodiscard]] constexpr bool has_mesh(ShapeKind kind) { return kind >= ShapeKind::hull; }
[[nodiscard]] constexpr bool has_length(ShapeKind kind) {
  return kind == ShapeKind::cylinder || kind == ShapeKind::capsule;
}
[[nodiscard]] constexpr bool has_radius(ShapeKind kind) {
  return kind == ShapeKind::sphere || has_length(kind);
}

/// Whether a Linkage takes the shape, if its mesh is sound.
[[nodiscard]] inline bool has_extent(const CollisionShape& shape) {
  const auto is_positive = [](double size) { return size > 0 && std::isfinite(size); };
  if (has_mesh(shape.kind)) return shape.mesh && !shape.mesh->positions.empty();
  if (shape.kind == ShapeKind::box) return std::all_of(shape.size.begin(), shape.size.end(), is_positive);
  const bool is_long_enough =
      is_positive(shape.length) || (shape.kind == ShapeKind::capsule && shape.length == 0);
  return (!has_radius(shape.kind) || is_positive(shape.radius)) &&
         (!has_length(shape.kind) || is_long_enough);
}

/// A box or a cylinder without height is a common way to say a plate. It gets a millionth of its width.
[[nodiscard]] inline CollisionShape thickened(CollisionShape shape) {
  constexpr double share = 1e-6;
  if ((shape.size.array() == 0).count() == 1 && shape.size.minCoeff() == 0)
    shape.size = shape.size.cwiseMax(share * shape.size.maxCoeff());
  if (shape.kind == ShapeKind::cylinder && shape.length == 0) shape.length = share * 2 * shape.radius;
  return shape;
}

}  // namespace daekit
