#include "conditioning/assembly.hpp"

#include <algorithm>
#include <array>

#include "linkage/internal/triangulate.hpp"

namespace daekit::conditioning {
namespace {

using CornerRun = std::span<const std::uint32_t>;
using Positions = std::span<const Eigen::Vector3f>;

/// The lines or triangles of line strips, fans or triangle strips.
Corners unroll_runs(Topology topology, IndexSpan runs, CornerRun corners) {
  Corners indices(3 * corners.size());
  std::uint32_t* out = indices.data();
  for (const std::uint64_t size : runs) {
    const CornerRun run = corners.first(size);
    corners = corners.subspan(run.size());
    for (std::size_t k = 1; k < run.size(); ++k) {
      if (topology == Topology::linestrips) {
        *out++ = run[k - 1];
        *out++ = run[k];
      } else if (k > 1) {
        const bool fan = topology == Topology::trifans;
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

Corners triangulate_polylist(IndexSpan runs, Corners corners, Positions positions) {
  if (std::all_of(runs.begin(), runs.end(), [](std::uint64_t size) { return size == 3; })) {
    return corners;
  }
  std::size_t count = 0;
  for (const std::uint64_t size : runs) count += size > 2 ? size - 2 : 0;
  Corners triangles;
  triangles.reserve(3 * count);
  CornerRun rest = corners;
  for (const std::uint64_t size : runs) {
    const std::array ring{static_cast<std::uint32_t>(size)};
    if (size > 2) daekit::triangulate({rest.first(size), ring}, positions, triangles);
    rest = rest.subspan(size);
  }
  return triangles;
}

/// A ring of fewer than three corners has no area, and is passed over.
Corners triangulate_polygons(IndexSpan runs, const std::vector<bool>& holes, CornerRun rest,
                             Positions positions) {
  Corners triangles;
  Corners corners;
  std::vector<std::uint32_t> ring_sizes;
  for (std::size_t k = 0; k < runs.size(); ++k) {
    const CornerRun ring = rest.first(runs[k]);
    rest = rest.subspan(ring.size());
    if (ring.size() > 2 && holes[k] != ring_sizes.empty()) {
      corners.insert(corners.end(), ring.begin(), ring.end());
      ring_sizes.push_back(static_cast<std::uint32_t>(ring.size()));
    }
    if (ring_sizes.empty() || (k + 1 < runs.size() && holes[k + 1])) continue;
    daekit::triangulate({corners, ring_sizes}, positions, triangles);
    corners.clear();
    ring_sizes.clear();
  }
  return triangles;
}

}  // namespace

Corners assemble(Topology topology, IndexSpan runs, const std::vector<bool>& holes, Corners corners,
                 std::span<const Eigen::Vector3f> positions) {
  if (topology == Topology::lines || topology == Topology::triangles) return corners;
  if (topology == Topology::polylist) return triangulate_polylist(runs, std::move(corners), positions);
  if (topology == Topology::polygons) return triangulate_polygons(runs, holes, corners, positions);
  return unroll_runs(topology, runs, corners);
}

}  // namespace daekit::conditioning
