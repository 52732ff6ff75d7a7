#pragma once

#include <daekit/linkage/mesh.hpp>

namespace daekit {

/// The convex hull of the finite positions, as one part without normals. One that would be flat gets a
/// thickness of a thousandth of its size, or what a float needs there. It is empty if there are no two
/// distinct positions.
[[nodiscard]] Mesh convex_hull(const Mesh& mesh);

/// Whether the positions lie in one plane, to a millionth of their size. It takes linear time.
[[nodiscard]] bool is_flat(const Mesh& mesh);

}  // namespace daekit
