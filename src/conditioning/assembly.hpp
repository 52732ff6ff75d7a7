// Primitive assembly: from strips, fans and polygons to lines and triangles.
#pragma once

#include <Eigen/Core>

#include "conditioning/numbering.hpp"
#include "semantics/layout.hpp"

namespace daekit::conditioning {

/// Two vertices for each line of a primitive, or three for each triangle. `runs` and `holes` are as in
/// `PrimitiveView`, and `corners` has the vertex of each corner. Only polygons need the vertices'
/// `positions`.
[[nodiscard]] Corners assemble(Topology topology, IndexSpan runs, const std::vector<bool>& holes,
                               Corners corners, std::span<const Eigen::Vector3f> positions);

}  // namespace daekit::conditioning
