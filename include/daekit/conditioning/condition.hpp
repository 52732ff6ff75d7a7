// Rewriting the meshes of a document for an engine.
#pragma once

#include <daekit/api.hpp>
#include <daekit/document/fix.hpp>

namespace daekit {

/// `reorder`, `strips` and `simplify` triangulate too, and `simplify` welds.
struct ConditionOptions {
  bool triangulate = false;
  bool weld = false;  ///< Merge equal values, and drop those that no face uses.
  /// Give normals to the faces that have none. Edges of more than 45 degrees stay sharp.
  bool normals = false;
  bool reorder = false;  ///< Order the triangles for the vertex cache.
  bool strips = false;
  double simplify = 1;  ///< The share of the triangles to keep, above 0 and at most 1.
  FixOptions fix{};
};

/// Totals over the `<mesh>`es of a document, each counted once.
struct MeshCounts {
  std::size_t positions = 0;
  std::size_t vertices = 0;  ///< The different corners of each primitive.
  std::size_t faces = 0;     ///< A polygon, a fan or a strip is one.
  std::size_t triangles = 0;
  std::size_t cache_misses = 0;  ///< In a vertex cache of 16 entries.
};

struct Conditioned {
  MeshCounts before;
  MeshCounts after;
};

/// Does what `fix_file` does, and rewrites the meshes and the weights of their skins. All other text stays as
/// it is. The note `conditioned` gives the counts. There is no value, and no file has changed, after an
/// error, such as one that makes `fix_file` fail. Throws std::invalid_argument if `simplify` is out of range.
///
///     const auto counts = condition_file("scan.dae", "light.dae", {.normals = true, .simplify = 0.25});
///     if (counts) std::cout << counts->after.triangles << " triangles\n";
DAEKIT_API Result<Conditioned> condition_file(const Input& input, const std::filesystem::path& output,
                                              const ConditionOptions& options);

}  // namespace daekit
