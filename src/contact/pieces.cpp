#include "contact/pieces.hpp"

#include <array>
#include <unordered_map>
#include <unordered_set>

#include "contact/broad_phase.hpp"
#include "contact/hull.hpp"
#include "linkage/internal/disjoint_sets.hpp"
#include "linkage/internal/mesh_bounds.hpp"

namespace daekit {
namespace {

using Corners = std::array<std::uint32_t, 3>;
using Patch = std::vector<Corners>;

/// The finite triangles, with one index for all vertices at one place, and without those that so collapse.
Patch welded_triangles(const Mesh& mesh) {
  std::vector<std::uint32_t> order(mesh.positions.size());
  std::iota(order.begin(), order.end(), 0U);
  std::erase_if(order, [&](std::uint32_t k) { return !mesh.positions[k].allFinite(); });
  const auto key = [&](std::uint32_t k) {
    return std::array{mesh.positions[k].x(), mesh.positions[k].y(), mesh.positions[k].z()};
  };
  std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) { return key(a) < key(b); });
  constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> first_at(mesh.positions.size(), none);
  for (std::size_t k = 0; k < order.size(); ++k)
    first_at[order[k]] = k > 0 && key(order[k]) == key(order[k - 1]) ? first_at[order[k - 1]] : order[k];
  Patch triangles;
  for (const MeshPart& part : mesh.parts) {
    for (std::size_t k = 0; k < part.triangles.size(); k += 3) {
      const std::uint32_t a = first_at[part.triangles[k]];
      const std::uint32_t b = first_at[part.triangles[k + 1]];
      const std::uint32_t c = first_at[part.triangles[k + 2]];
      if (a != b && b != c && c != a && std::max({a, b, c}) != none) triangles.push_back({a, b, c});
    }
  }
  return triangles;
}

/// The edges that an odd number of triangles have, whichever way those are wound.
class Border {
 public:
  void add(const Corners& corners) {
    for (std::size_t k = 0; k < 3; ++k) {
      const auto [low, high] = std::minmax(corners[k], corners[(k + 1) % 3]);
      const auto [edge, is_new] = edges_.insert(std::uint64_t{low} << 32U | high);
      if (!is_new) edges_.erase(edge);
    }
  }
  [[nodiscard]] bool empty() const { return edges_.empty(); }

 private:
  std::unordered_set<std::uint64_t> edges_;
};

/// Adds a patch for each set of the triangles that corners connect. It leaves `sets` as it finds them, apart.
void add_connected(std::span<const Corners> triangles, linkage::DisjointSets& sets,
                   std::vector<Patch>& patches) {
  for (const Corners& corners : triangles) {
    sets.join(corners[1], corners[0]);
    sets.join(corners[2], corners[0]);
  }
  std::unordered_map<std::uint32_t, std::size_t> places;
  for (const Corners& corners : triangles) {
    const auto [place, is_new] = places.try_emplace(sets.find(corners[0]), patches.size());
    if (is_new) patches.emplace_back();
    patches[place->second].push_back(corners);
  }
  for (const Corners& corners : triangles) {
    for (const std::uint32_t corner : corners) sets.isolate(corner);
  }
}

/// Pieces may touch, so the list is first cut wherever the triangles so far have no border.
std::vector<Patch> patches_of(const Mesh& mesh) {
  const Patch triangles = welded_triangles(mesh);
  linkage::DisjointSets sets(mesh.positions.size());
  std::vector<Patch> patches;
  Border border;
  for (std::size_t first = 0, last = 0; last < triangles.size(); ++last) {
    border.add(triangles[last]);
    if (!border.empty() && last + 1 < triangles.size()) continue;
    add_connected(std::span(triangles).subspan(first, last + 1 - first), sets, patches);
    first = last + 1;
  }
  return patches;
}

Mesh mesh_of_patch(const Mesh& whole, const Patch& patch) {
  Mesh piece{.name = whole.name, .parts = {MeshPart()}};
  std::unordered_map<std::uint32_t, std::uint32_t> places;
  for (const Corners& corners : patch) {
    for (const std::uint32_t corner : corners) {
      const auto [place, is_new] = places.try_emplace(corner, static_cast<std::uint32_t>(places.size()));
      if (is_new) piece.positions.push_back(whole.positions[corner]);
      piece.parts[0].triangles.push_back(place->second);
    }
  }
  return piece;
}

bool is_closed(const Patch& patch) {
  Border border;
  for (const Corners& corners : patch) border.add(corners);
  return border.empty();
}

}  // namespace

std::vector<Mesh> separate_pieces(const Mesh& mesh) {
  std::vector<Patch> patches = patches_of(mesh);
  if (patches.size() < 2 || patches.size() > most_pieces) return {};
  const double margin = 1e-4 * bounds_of(mesh).diagonal().norm();
  std::vector<Eigen::AlignedBox3d> open(patches.size());
  for (std::size_t k = 0; k < patches.size(); ++k) {
    const Mesh piece = mesh_of_patch(mesh, patches[k]);
    if (is_flat(piece) || !is_closed(patches[k])) open[k] = grown(bounds_of(piece), margin);
  }
  linkage::DisjointSets lumps(patches.size());
  for_each_meeting(open, [&](std::size_t one, std::size_t other) {
    lumps.join(static_cast<std::uint32_t>(one), static_cast<std::uint32_t>(other));
  });
  for (std::uint32_t k = 0; k < patches.size(); ++k) {
    if (lumps.find(k) == k) continue;
    Patch& lump = patches[lumps.find(k)];
    lump.insert(lump.end(), patches[k].begin(), patches[k].end());
    patches[k].clear();
  }
  std::vector<Mesh> pieces;
  for (const Patch& patch : patches) {
    if (!patch.empty()) pieces.push_back(mesh_of_patch(mesh, patch));
  }
  if (pieces.size() == 1) pieces.clear();
  return pieces;
}

}  // namespace daekit
