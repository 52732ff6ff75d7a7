#include "mapping/import/geometry/build_mesh.hpp"

#include <algorithm>
#include <unordered_map>

#include "linkage/internal/triangulate.hpp"
#include "mapping/import/geometry/weld.hpp"

namespace daekit {
namespace {

using CornerRun = std::span<const std::uint32_t>;

void append_indices(std::vector<std::uint32_t>& out, std::vector<std::uint32_t>&& indices) {
  if (out.empty()) {
    out = std::move(indices);
  } else {
    out.insert(out.end(), indices.begin(), indices.end());
  }
}

/// The lines or triangles of line strips, fans or triangle strips.
std::vector<std::uint32_t> unroll_runs(const PrimitivePlan& plan, CornerRun corners) {
  std::vector<std::uint32_t> indices(3 * corners.size());
  std::uint32_t* out = indices.data();
  for (const auto list : plan.lists) {
    const CornerRun run = corners.first(list.size() / plan.stride);
    corners = corners.subspan(run.size());
    for (std::size_t k = 1; k < run.size(); ++k) {
      if (plan.topology == Topology::linestrips) {
        *out++ = run[k - 1];
        *out++ = run[k];
      } else if (k > 1) {
        const bool fan = plan.topology == Topology::trifans;
        const bool reversed = !fan && k % 2 == 1;
        *out++ = fan ? run[0] : run[reversed ? k - 1 : k - 2];
        *out++ = run[reversed ? k - 2 : k - 1];
        *out++ = run[k];
      }
    }
  }
  indices.resize(static_cast<std::size_t>(out - indices.data()));
  return indices;
}

std::vector<std::uint32_t> triangulate_polylist(const PrimitivePlan& plan, std::vector<std::uint32_t> corners,
                                                const Mesh& mesh) {
  if (std::all_of(plan.vcount.begin(), plan.vcount.end(), [](std::uint64_t size) { return size == 3; })) {
    return corners;
  }
  std::size_t count = 0;
  for (const std::uint64_t size : plan.vcount) count += size > 2 ? size - 2 : 0;
  std::vector<std::uint32_t> triangles;
  triangles.reserve(3 * count);
  CornerRun rest = corners;
  for (const std::uint64_t size : plan.vcount) {
    const std::array ring{static_cast<std::uint32_t>(size)};
    if (size > 2) triangulate({rest.first(size), ring}, mesh.positions, triangles);
    rest = rest.subspan(size);
  }
  return triangles;
}

/// A ring of fewer than three corners has no area, and is passed over.
std::vector<std::uint32_t> triangulate_polygons(const PrimitivePlan& plan, CornerRun rest, const Mesh& mesh) {
  std::vector<std::uint32_t> triangles;
  std::vector<std::uint32_t> corners;
  std::vector<std::uint32_t> ring_sizes;
  for (std::size_t k = 0; k < plan.lists.size(); ++k) {
    const CornerRun ring = rest.first(plan.lists[k].size() / plan.stride);
    rest = rest.subspan(ring.size());
    if (ring.size() > 2 && plan.holes[k] != ring_sizes.empty()) {
      corners.insert(corners.end(), ring.begin(), ring.end());
      ring_sizes.push_back(static_cast<std::uint32_t>(ring.size()));
    }
    if (ring_sizes.empty() || (k + 1 < plan.lists.size() && plan.holes[k + 1])) continue;
    triangulate({corners, ring_sizes}, mesh.positions, triangles);
    corners.clear();
    ring_sizes.clear();
  }
  return triangles;
}

/// Moves the positions that are not finite to the origin. Empty if there are none, else which they were.
std::vector<bool> reset_not_finite(std::vector<Eigen::Vector3f>& positions) {
  std::vector<bool> lost;
  for (std::size_t k = 0; k < positions.size(); ++k) {
    if (positions[k].allFinite()) continue;
    lost.resize(positions.size());
    lost[k] = true;
    positions[k].setZero();
  }
  return lost;
}

/// Removes the groups of `size` indices that use a lost vertex, and returns how many.
std::size_t remove_faces(std::vector<std::uint32_t>& indices, std::ptrdiff_t size,
                         const std::vector<bool>& lost) {
  std::vector<std::uint32_t> kept;
  for (auto face = indices.begin(); face != indices.end(); face += size) {
    if (std::none_of(face, face + size, [&](std::uint32_t vertex) { return lost[vertex]; })) {
      kept.insert(kept.end(), face, face + size);
    }
  }
  indices.swap(kept);
  return (kept.size() - indices.size()) / static_cast<std::size_t>(size);
}

}  // namespace

void assemble_part(const PrimitivePlan& plan, std::vector<std::uint32_t> corners, const Mesh& mesh,
                   MeshPart& part) {
  switch (plan.topology) {
    case Topology::lines:
      return append_indices(part.lines, std::move(corners));
    case Topology::linestrips:
      return append_indices(part.lines, unroll_runs(plan, corners));
    case Topology::triangles:
      return append_indices(part.triangles, std::move(corners));
    case Topology::trifans:
    case Topology::tristrips:
      return append_indices(part.triangles, unroll_runs(plan, corners));
    case Topology::polygons:
      return append_indices(part.triangles, plan.holes.empty()
                                                ? triangulate_polylist(plan, std::move(corners), mesh)
                                                : triangulate_polygons(plan, corners, mesh));
  }
}

BuiltMesh build_mesh(const MeshPlan& plan, unsigned threads) {
  BuiltMesh built;
  std::vector<WeldedPrimitive> primitives;
  for (const PrimitivePlan& primitive : plan.primitives) {
    const IndexSurvey survey = survey_indices(primitive);
    const auto in_range = [&](VertexAttribute attribute) {
      const VertexSource& source = primitive.sources[attribute];
      if (!source.element || survey.largest[attribute] < source.count) return true;
      built.index_faults.push_back({&primitive, attribute, survey.largest[attribute]});
      return false;
    };
    if (!in_range(position_attribute)) continue;
    for (const auto attribute :
         {normal_attribute, colour_attribute, texcoord_attribute, second_texcoord_attribute})
      in_range(attribute);
    primitives.push_back({&primitive, survey});
  }

  Mesh mesh{.name = std::string(plan.name)};
  weld_vertices(primitives, mesh, threads);
  const std::vector<bool> lost = reset_not_finite(mesh.positions);
  std::unordered_map<std::string_view, std::size_t> parts;
  for (WeldedPrimitive& primitive : primitives) {
    const auto [part, is_new] = parts.try_emplace(primitive.plan->slot, mesh.parts.size());
    if (is_new) mesh.parts.push_back({.slot = std::string(primitive.plan->slot)});
    assemble_part(*primitive.plan, std::move(primitive.corners), mesh, mesh.parts[part->second]);
  }
  if (!lost.empty()) {
    for (MeshPart& part : mesh.parts) {
      built.not_finite += remove_faces(part.triangles, 3, lost) + remove_faces(part.lines, 2, lost);
    }
  }
  std::erase_if(mesh.parts,
                [](const MeshPart& part) { return part.triangles.empty() && part.lines.empty(); });
  built.mesh = std::make_shared<const Mesh>(std::move(mesh));
  return built;
}

}  // namespace daekit
