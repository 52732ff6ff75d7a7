// The steps that choose among a primitive's corners.
#include <meshoptimizer.h>

#include <Eigen/Geometry>

#include "conditioning/steps.hpp"
#include "support/vertex_cache.hpp"

namespace daekit::conditioning {
namespace {

Numbering vertices_of(const Primitive& primitive) { return {primitive.indices, primitive.stride}; }

Corners corners_for(Corners vertices, const Numbering& numbering) {
  for (std::uint32_t& vertex : vertices) vertex = numbering.row_of[vertex];
  return vertices;
}

/// Corners count as one vertex whatever their normals, or else a mesh with flat faces could not be
/// simplified.
Numbering surface_vertices_of(const EditedMesh& mesh, const Primitive& primitive) {
  std::vector<double> keys;
  for (std::size_t corner = 0; corner < primitive.corners(); ++corner) {
    const std::size_t end = keys.size() + Numbering::widest_row;
    if (mesh.is_morphed || !mesh.skins.empty())
      keys.push_back(static_cast<double>(primitive.index(corner, *primitive.find("POSITION"))));
    for (const Input& input : primitive.inputs) {
      if (!is_one_of(input.semantic, "POSITION TEXCOORD UV COLOR") || keys.size() + 3 > end) continue;
      const Eigen::Vector3f value = primitive.vector(corner, input);
      keys.insert(keys.end(), value.begin(), value.end());
    }
  }
  return {keys, keys.size() / primitive.corners()};
}

/// Of the corners of a vertex, that whose normal fits a face best.
std::uint32_t best_corner(const Primitive& primitive, std::span<const std::uint32_t> corners,
                          const Eigen::Vector3f& face) {
  constexpr std::size_t most_tried = 32;
  const Input* normal = primitive.find("NORMAL");
  corners = corners.first(std::min(corners.size(), normal ? most_tried : 1));
  return *std::max_element(corners.begin(), corners.end(), [&](std::uint32_t a, std::uint32_t b) {
    return primitive.vector(a, *normal).dot(face) < primitive.vector(b, *normal).dot(face);
  });
}

/// Appends the triangles of a strip as strips that have no triangle without area, which meshoptimizer uses to
/// turn.
void add_strips(std::span<const std::uint32_t> strip, Corners& vertices, std::vector<std::uint64_t>& runs) {
  bool continues = false;
  for (std::size_t k = 2; k < strip.size(); ++k) {
    const bool is_odd = k % 2 == 1;
    if (strip[k - 2] == strip[k - 1] || strip[k - 1] == strip[k] || strip[k - 2] == strip[k]) {
      continues = false;
    } else if (continues) {
      vertices.push_back(strip[k]);
      ++runs.back();
    } else {
      vertices.insert(vertices.end(),
                      {strip[is_odd ? k - 1 : k - 2], strip[is_odd ? k - 2 : k - 1], strip[k]});
      runs.push_back(3);
      continues = !is_odd;
    }
  }
}

}  // namespace

void triangulate(Primitive& primitive) {
  if (primitive.topology != Topology::triangles) primitive.select(primitive.triangles());
}

void simplify(const EditedMesh& mesh, Primitive& primitive, double share) {
  if (primitive.indices.empty()) return;
  const Numbering vertices = surface_vertices_of(mesh, primitive);
  std::vector<Eigen::Vector3f> positions;
  positions.reserve(vertices.row_of.size());
  for (const std::uint32_t corner : vertices.row_of)
    positions.push_back(primitive.vector(corner, *primitive.find("POSITION")));
  Corners kept(primitive.corners());
  const auto wanted = static_cast<std::size_t>(std::ceil(share * static_cast<double>(kept.size()) / 3)) * 3;
  // Where two primitives meet, both must keep their edges.
  const unsigned options = mesh.primitives.size() > 1 ? meshopt_SimplifyLockBorder : 0;
  kept.resize(meshopt_simplify(kept.data(), vertices.number_of.data(), kept.size(), positions[0].data(),
                               positions.size(), sizeof positions[0], wanted, 1, options, nullptr));
  if (kept.empty() || kept.size() == primitive.corners()) return;
  const Classes corners(vertices);
  for (std::size_t first = 0; first < kept.size(); first += 3) {
    const Eigen::Vector3f& origin = positions[kept[first]];
    const Eigen::Vector3f face =
        (positions[kept[first + 1]] - origin).cross(positions[kept[first + 2]] - origin);
    for (std::size_t k = first; k < first + 3; ++k) kept[k] = best_corner(primitive, corners[kept[k]], face);
  }
  primitive.select(kept);
}

void reorder(Primitive& primitive) {
  const Numbering vertices = vertices_of(primitive);
  Corners ordered = vertices.number_of;
  CacheOrderer(vertices.row_of.size()).reorder(ordered);
  primitive.select(corners_for(std::move(ordered), vertices));
}

void make_strips(Primitive& primitive) {
  const Numbering vertices = vertices_of(primitive);
  Corners ordered = vertices.number_of;
  CacheOrderer(vertices.row_of.size()).reorder(ordered, CacheOrderer::Aim::strips);
  Corners joined(meshopt_stripifyBound(ordered.size()));
  joined.resize(meshopt_stripify(joined.data(), ordered.data(), ordered.size(), vertices.row_of.size(),
                                 Numbering::unused));
  Corners strips;
  std::vector<std::uint64_t> runs;
  for (auto first = joined.begin(); first != joined.end();) {
    const auto end = std::find(first, joined.end(), Numbering::unused);
    add_strips({first, end}, strips, runs);
    first = end == joined.end() ? end : end + 1;
  }
  primitive.select(corners_for(std::move(strips), vertices), runs);
}

void add_counts(const EditedMesh& mesh, MeshCounts& counts) {
  if (mesh.positions) counts.positions += mesh.positions->count();
  for (const Primitive& primitive : mesh.primitives) {
    const Numbering vertices = vertices_of(primitive);
    counts.vertices += vertices.row_of.size();
    Corners triangles = primitive.triangles();
    if (triangles.empty()) continue;
    const auto holes =
        static_cast<std::size_t>(std::count(primitive.holes.begin(), primitive.holes.end(), true));
    counts.faces += primitive.runs.empty() ? triangles.size() / 3 : primitive.runs.size() - holes;
    counts.triangles += triangles.size() / 3;
    for (std::uint32_t& corner : triangles) corner = vertices.number_of[corner];
    counts.cache_misses +=
        meshopt_analyzeVertexCache(triangles.data(), triangles.size(), vertices.row_of.size(), 16, 0, 0)
            .vertices_transformed;
  }
}

}  // namespace daekit::conditioning
