#pragma once

#include <daekit/linkage/mesh.hpp>

#include "mapping/import/geometry/mesh_plan.hpp"

namespace daekit {

struct IndexFault {
  const PrimitivePlan* primitive;  ///< It is left out if the attribute is the position.
  VertexAttribute attribute;
  std::uint64_t index;  ///< The largest, which is past the end of its source.
};

struct BuiltMesh {
  std::shared_ptr<const Mesh> mesh;
  std::vector<IndexFault> index_faults;
  std::size_t not_finite = 0;  ///< Triangles and lines that were left out for a position that is not finite.
};

/// One part for each slot that has faces, in order of first use. It reads nothing but the plan's numbers.
[[nodiscard]] BuiltMesh build_mesh(const MeshPlan& plan, unsigned threads);

}  // namespace daekit
