#include "mapping/geometry/weld.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>

#include "support/memory.hpp"
#include "support/parallel.hpp"

namespace daekit {
namespace {

constexpr std::uint32_t no_item = std::numeric_limits<std::uint32_t>::max();

/// A vertex as an item of each source.
using VertexKey = std::array<std::uint32_t, vertex_attributes>;

/// The primitives that read the same sources, and so can share vertices.
struct VertexGroup {
  const std::array<VertexSource, vertex_attributes>* sources = nullptr;
  std::vector<WeldedPrimitive*> primitives;
  std::size_t corners = 0;
  std::uint32_t first_vertex = 0;
  std::uint32_t vertices = 0;
  std::vector<VertexKey> keys;  ///< Empty if vertex k is item k of every source.
};

std::vector<VertexGroup> group_by_sources(std::span<WeldedPrimitive> primitives) {
  std::vector<VertexGroup> groups;
  std::map<std::array<const xs::type*, vertex_attributes>, std::size_t> places;
  for (WeldedPrimitive& primitive : primitives) {
    const auto& sources = primitive.plan->sources;
    const auto [place, is_new] = places.try_emplace(
        {sources[0].element, sources[1].element, sources[2].element, sources[3].element}, groups.size());
    if (is_new) groups.push_back({.sources = &sources});
    groups[place->second].primitives.push_back(&primitive);
    groups[place->second].corners += primitive.plan->corners;
  }
  return groups;
}

/// The number of leading items of the sources that can serve as the vertices, or 0 if they need welding. A
/// few faces of a large source are welded, so that they do not copy it.
std::uint32_t directly_usable_items(const VertexGroup& group) {
  std::uint64_t items = 0;
  for (const WeldedPrimitive* primitive : group.primitives) {
    if (!primitive->survey.shared) return 0;
    items = std::max(items, primitive->survey.largest[position_attribute] + 1);
  }
  return items <= group.corners ? static_cast<std::uint32_t>(items) : 0;
}

void copy_indices(const VertexGroup& group) {
  for (WeldedPrimitive* primitive : group.primitives) {
    const PrimitivePlan& plan = *primitive->plan;
    const std::size_t stride = plan.stride;
    const std::uint32_t first_vertex = group.first_vertex;
    resize_large(primitive->corners, plan.corners);
    std::uint32_t* out = primitive->corners.data();
    for (const auto list : plan.lists) {
      for (std::size_t k = plan.offsets[position_attribute]; k < list.size(); k += stride) {
        *out++ = first_vertex + static_cast<std::uint32_t>(list[k]);
      }
    }
  }
}

/// Finds vertices by their position index, which keeps the locality that a mesh's indices have.
class VertexTable {
 public:
  explicit VertexTable(VertexGroup& group)
      : keys_(group.keys),
        newest_(
            std::bit_ceil(std::min<std::size_t>((*group.sources)[position_attribute].count, group.corners)),
            no_item) {
    // Pages that stay untouched cost nothing, where growing would copy.
    keys_.reserve(group.corners);
    older_.reserve(group.corners);
  }

  std::uint32_t vertex_for(const VertexKey& key) {
    std::uint32_t& newest = newest_[key[position_attribute] & (newest_.size() - 1)];
    std::uint32_t vertex = newest;
    for (int tries = max_tries; vertex != no_item && tries > 0; --tries, vertex = older_[vertex]) {
      const VertexKey& other = keys_[vertex];
      if (other[1] == key[1] && other[3] == key[3] && other[0] == key[0] && other[2] == key[2]) return vertex;
    }
    older_.push_back(newest);
    newest = static_cast<std::uint32_t>(keys_.size());
    keys_.push_back(key);
    return newest;
  }

 private:
  /// Bounds the search at the tip of a cone. Giving up only repeats a vertex.
  static constexpr int max_tries = 16;

  std::vector<VertexKey>& keys_;
  std::vector<std::uint32_t> newest_;
  std::vector<std::uint32_t> older_;
};

void weld_indices(VertexGroup& group) {
  VertexTable table(group);
  std::array<std::uint64_t, vertex_attributes> counts{};
  for (std::size_t a = 0; a < vertex_attributes; ++a) counts[a] = (*group.sources)[a].count;
  for (WeldedPrimitive* primitive : group.primitives) {
    const PrimitivePlan& plan = *primitive->plan;
    const auto offsets = plan.offsets;
    const std::size_t stride = plan.stride;
    resize_large(primitive->corners, plan.corners);
    std::uint32_t* out = primitive->corners.data();
    for (const auto list : plan.lists) {
      for (std::size_t k = 0; k < list.size(); k += stride) {
        const auto item = [&](std::size_t a) {
          return static_cast<std::uint32_t>(std::min(list[k + offsets[a]], counts[a]));
        };
        *out++ = group.first_vertex + table.vertex_for({item(0), item(1), item(2), item(3)});
      }
    }
  }
  group.vertices = static_cast<std::uint32_t>(group.keys.size());
}

template <class Number, class Vector>
void gather_items(const Number* numbers, const VertexGroup& group, VertexAttribute attribute,
                  const Vector& fallback, std::vector<Vector>& out) {
  const VertexSource source = (*group.sources)[attribute];
  const bool direct = group.keys.empty();
  for (std::uint32_t vertex = 0; vertex < group.vertices; ++vertex) {
    const std::uint32_t item = direct ? vertex : group.keys[vertex][attribute];
    Vector value = fallback;
    if (item < source.count) {
      const Number* row = numbers + item * source.stride;
      for (std::uint32_t k = 0; k < Vector::SizeAtCompileTime; ++k) {
        if (k < source.width) value[k] = static_cast<float>(row[source.columns[k]]);
      }
    }
    // Positions that are not finite are left for the caller to find.
    out.push_back(attribute == position_attribute || value.allFinite() ? value : fallback);
  }
}

template <class Vector>
void gather(std::span<const VertexGroup> groups, VertexAttribute attribute, const Vector& fallback,
            std::vector<Vector>& out) {
  const auto has_it = [&](const VertexGroup& group) {
    return (*group.sources)[attribute].element != nullptr;
  };
  if (std::none_of(groups.begin(), groups.end(), has_it)) return;
  out.reserve(groups.back().first_vertex + groups.back().vertices);
  prepare_to_fill(out.data(), out.capacity() * sizeof(Vector));
  for (const VertexGroup& group : groups) {
    const VertexSource& source = (*group.sources)[attribute];
    if (source.ints) {
      gather_items(source.ints, group, attribute, fallback, out);
    } else {
      gather_items(source.floats, group, attribute, fallback, out);
    }
  }
}

}  // namespace

IndexSurvey survey_indices(const PrimitivePlan& primitive) {
  // An attribute that is absent reads the position's index, which changes neither result.
  std::array<std::size_t, vertex_attributes> offsets{};
  for (std::size_t a = 0; a < vertex_attributes; ++a) {
    offsets[a] = primitive.offsets[primitive.sources[a].element ? a : 0];
  }
  const std::size_t stride = primitive.stride;
  std::array<std::uint64_t, vertex_attributes> largest{};
  std::uint64_t differences = 0;
  for (const auto list : primitive.lists) {
    if (stride == 1) {
      for (const std::uint64_t index : list) largest[0] = std::max(largest[0], index);
      largest.fill(largest[0]);
      continue;
    }
    for (std::size_t k = 0; k < list.size(); k += stride) {
      const std::array corner{list[k + offsets[0]], list[k + offsets[1]], list[k + offsets[2]],
                              list[k + offsets[3]]};
      largest = {std::max(largest[0], corner[0]), std::max(largest[1], corner[1]),
                 std::max(largest[2], corner[2]), std::max(largest[3], corner[3])};
      differences |= (corner[0] ^ corner[1]) | (corner[0] ^ corner[2]) | (corner[0] ^ corner[3]);
    }
  }
  for (std::size_t a = 0; a < vertex_attributes; ++a) {
    if (!primitive.sources[a].element) largest[a] = 0;
  }
  return {largest, differences == 0};
}

void weld_vertices(std::span<WeldedPrimitive> primitives, Mesh& mesh, unsigned threads) {
  std::vector<VertexGroup> groups = group_by_sources(primitives);
  std::uint32_t vertices = 0;
  for (VertexGroup& group : groups) {
    group.first_vertex = vertices;
    group.vertices = directly_usable_items(group);
    if (group.vertices == 0) weld_indices(group);
    vertices += group.vertices;
  }
  parallel_for(vertex_attributes + 1, threads, [&](std::size_t task) {
    if (task == 0) {
      for (const VertexGroup& group : groups) {
        if (group.keys.empty()) copy_indices(group);
      }
    } else if (task == 1) {
      gather<Eigen::Vector3f>(groups, position_attribute, Eigen::Vector3f::Zero(), mesh.positions);
    } else if (task == 2) {
      gather<Eigen::Vector3f>(groups, normal_attribute, Eigen::Vector3f::Zero(), mesh.normals);
    } else if (task == 3) {
      gather<Eigen::Vector4f>(groups, colour_attribute, Eigen::Vector4f::Ones(), mesh.colours);
    } else {
      gather<Eigen::Vector2f>(groups, texcoord_attribute, Eigen::Vector2f::Zero(), mesh.texcoords);
    }
  });
}

}  // namespace daekit
