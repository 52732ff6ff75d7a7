#include "mapping/import/geometry/collision.hpp"

#include <fmt/core.h>

#include "diagnostics/codes/rules.hpp"
#include "linkage/internal/shape_sizes.hpp"
#include "mapping/import/geometry/sources.hpp"

namespace daekit {
namespace {

/// A hull may list its vertices and no faces.
template <class Element>
std::shared_ptr<const Mesh> bare_vertices(LoadContext& context, const Element& vertices) {
  Mesh mesh;
  for (const collada::input_local_type& input : vertices.input()) {
    if (input.semantic() != "POSITION") continue;
    const std::optional<VertexSource> source =
        read_vertex_source(context, input.source(), input, position_attribute);
    for (std::size_t item = 0; source && item < source->count; ++item) {
      Eigen::Vector3f& position = mesh.positions.emplace_back(Eigen::Vector3f::Zero());
      for (std::uint32_t k = 0; k < std::min(source->width, 3U); ++k) {
        const std::size_t at = item * source->stride + source->columns.at(k);
        position[k] =
            source->floats ? static_cast<float>(source->floats[at]) : static_cast<float>(source->ints[at]);
      }
    }
  }
  const std::size_t lost =
      std::erase_if(mesh.positions, [](const Eigen::Vector3f& position) { return !position.allFinite(); });
  if (lost > 0)
    context.warn(codes::not_finite, vertices,
                 fmt::format("positions that are not finite are left out: {}", lost));
  return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace

CollisionShape with_geometry(LoadContext& context, WidgetLoader& widgets, CollisionShape shape,
                             const collada::geometry_type& geometry, const Convention& convention) {
  const collada::geometry_type* source = &geometry;
  if (const auto& convex = geometry.convex_mesh()) {
    shape.kind = ShapeKind::hull;
    if (convex->convex_hull_of() && !convex->vertices())
      source = follow_optional<collada::geometry_type>(context, *convex->convex_hull_of(), *convex,
                                                       "the shape is left out");
  }
  shape.mesh = source ? widgets.mesh_of(*source) : nullptr;
  if (!shape.mesh) return shape;
  if (shape.kind == ShapeKind::hull && shape.mesh->positions.empty())
    shape.mesh = source->mesh() ? bare_vertices(context, source->mesh()->vertices())
                                : bare_vertices(context, *source->convex_mesh()->vertices());
  const Conversion conversion(convention, context.convention_in(*source, convention));
  if (conversion.changes_nothing()) return shape;
  const Pose pose = std::exchange(shape.link_from_shape, Pose::Identity());
  return context.solids.transformed(shape, pose * Eigen::Affine3d(conversion.linear()));
}

void add_moved_shape(LoadContext& context, Linkage& linkage, LinkId link, const CollisionShape& shape,
                     const Eigen::Affine3d& transform) {
  CollisionShape moved = context.solids.transformed(shape, transform);
  has_extent(moved) ? linkage.add_shape(link, std::move(moved)) : context.leave_out("shapes without extent");
}

}  // namespace daekit
