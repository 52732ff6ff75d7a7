#include "support/vertex_cache.hpp"

#include <meshoptimizer.h>

namespace daekit {

// meshoptimizer takes time for every vertex that it is told of, so each call numbers its own. It also goes
// through all triangles of a vertex whenever it takes one, so a much used vertex gets several numbers.
void CacheOrderer::reorder(std::span<std::uint32_t> triangles, Aim aim) {
  constexpr std::uint32_t most_uses = 32;
  std::vector<std::uint32_t> vertex_of;
  for (std::uint32_t& index : triangles) {
    Alias& alias = aliases_[index];
    if (alias.uses_left == 0) {
      alias = {static_cast<std::uint32_t>(vertex_of.size()), most_uses};
      vertex_of.push_back(index);
    }
    --alias.uses_left;
    index = alias.number;
  }
  using Optimiser = void (*)(std::uint32_t*, const std::uint32_t*, std::size_t, std::size_t);
  const Optimiser optimise =
      aim == Aim::list ? Optimiser{meshopt_optimizeVertexCache} : Optimiser{meshopt_optimizeVertexCacheStrip};
  optimise(triangles.data(), triangles.data(), triangles.size(), vertex_of.size());
  for (std::uint32_t& index : triangles) index = vertex_of[index];
  for (const std::uint32_t vertex : vertex_of) aliases_[vertex] = {};
}

}  // namespace daekit
