// From COLLADA's one index for each attribute to one index for each vertex.
#pragma once

#include <daekit/linkage/mesh.hpp>

#include "mapping/import/geometry/mesh_plan.hpp"

namespace daekit {

/// What one pass over the indices of a primitive shows.
struct IndexSurvey {
  std::array<std::uint64_t, vertex_attributes> largest{};  ///< 0 for an attribute that it lacks.
  bool shared = true;  ///< Whether every corner has the same index for all its attributes.
};

[[nodiscard]] IndexSurvey survey_indices(const PrimitivePlan& primitive);

/// A primitive whose position indices are in range, on its way into a mesh.
struct WeldedPrimitive {
  const PrimitivePlan* plan;
  IndexSurvey survey;
  std::vector<std::uint32_t> corners;  ///< The result: each corner's vertex.
};

/// Fills the vertex buffer of an empty mesh, and the `corners` of each primitive. An attribute whose index is
/// out of range, or that only other primitives have, is zero, or white for a colour.
void weld_vertices(std::span<WeldedPrimitive> primitives, Mesh& mesh, unsigned threads);

/// Whether all their numbers are finite. Unlike Eigen's `allFinite`, this is vectorised.
template <class Vector>
[[nodiscard]] bool are_finite(const std::vector<Vector>& values) {
  const auto count = static_cast<Eigen::Index>(values.size() * Vector::SizeAtCompileTime);
  return values.empty() || (Eigen::ArrayXf::Map(values.front().data(), count) * 0).sum() == 0;
}

}  // namespace daekit
