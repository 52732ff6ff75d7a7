// Taking a mesh apart into the pieces that a convex decomposition has put into one file.
#pragma once

#include <daekit/linkage/mesh.hpp>

namespace daekit {

/// A mesh with more pieces is left whole.
inline constexpr std::size_t most_pieces = 1000;

/// A piece is a closed surface that is apart from the others, or whose triangles follow one another in the
/// mesh. Open surfaces whose boxes meet are one piece together. Each has one part, and only positions. There
/// are none if the mesh is in one piece.
[[nodiscard]] std::vector<Mesh> separate_pieces(const Mesh& mesh);

}  // namespace daekit
