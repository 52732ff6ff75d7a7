#include "mapping/import/geometry/weld.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <map>

#include "support/memory.hpp"
#include "support/parallel.hpp"

namespace daekit {
namespace {

constexpr std::uint32_t no_item = std::numeric_limits<std::uint32_t>::max();

/// The primitives that read the same sources, and so can share vertices.
struct VertexGroup {
  const std::array<VertexSource, vertex_attributes>* sources = nullptr;
  std::vector<WeldedPrimitive*> primitives;
  std::size_t corners = 0;
  std::uint32_t first_vertex = 0;
  std::uint32_t vertices = 0;
  std::size_t width = 0;                                 ///< The number of attributes that it has.
  std::array<std::size_t, vertex_attributes> columns{};  ///< Where each of those is in a record.
  /// For each vertex, its item of each source, then an older vertex of its position. Null if vertex k is item
  /// k of every source.
  std::unique_ptr<std::uint32_t[]> records;
};

std::vector<VertexGroup> group_by_sources(std::span<WeldedPrimitive> primitives) {
  std::vector<VertexGroup> groups;
  std::map<std::array<const xs::type*, vertex_attributes>, std::size_t> places;
  for (WeldedPrimitive& primitive : primitives) {
    const auto& sources = primitive.plan->sources;
    const auto [place, is_new] = places.try_emplace(
        {sources[0].element, sources[1].element, sources[2].element, sources[3].element, sources[4].element},
        groups.size());
    if (is_new) {
      VertexGroup& group = groups.emplace_back();
      group.sources = &sources;
      for (std::size_t a = 0; a < vertex_attributes; ++a) {
        if (sources[a].element) group.columns[a] = group.width++;
      }
    }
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

/// Finds vertices by their position index, which keeps the locality that a mesh's indices have. `Width` is
/// the number of attributes that the group has.
template <std::size_t Width>
class VertexTable {
 public:
  using Key = std::array<std::uint32_t, Width>;

  explicit VertexTable(VertexGroup& group)
      : group_(group),
        newest_(
            std::bit_ceil(std::min<std::size_t>((*group.sources)[position_attribute].count, group.corners)),
            no_item) {
    // Pages that stay untouched cost nothing, where growing would copy.
    group.records = std::make_unique_for_overwrite<std::uint32_t[]>(group.corners * (Width + 1));
    records_ = group.records.get();
    const std::size_t likely_least = std::min(newest_.size() / 2, group.corners);
    prepare_to_fill(records_, likely_least * (Width + 1) * sizeof(std::uint32_t));
  }

  void weld(WeldedPrimitive& primitive) {
    const PrimitivePlan& plan = *primitive.plan;
    std::array<std::size_t, Width> offsets{};
    std::array<std::uint64_t, Width> counts{};
    for (std::size_t a = 0; a < vertex_attributes; ++a) {
      if (!plan.sources[a].element) continue;
      offsets[group_.columns[a]] = plan.offsets[a];
      counts[group_.columns[a]] = plan.sources[a].count;
    }
    const std::size_t stride = plan.stride;
    const std::uint32_t first_vertex = group_.first_vertex;
    resize_large(primitive.corners, plan.corners);
    std::uint32_t* out = primitive.corners.data();
    for (const auto list : plan.lists) {
      for (std::size_t k = 0; k < list.size(); k += stride) {
        Key key;
        for (std::size_t c = 0; c < Width; ++c)
          key[c] = static_cast<std::uint32_t>(std::min(list[k + offsets[c]], counts[c]));
        *out++ = first_vertex + vertex_for(key);
      }
    }
    group_.vertices = static_cast<std::uint32_t>(vertices_);
  }

 private:
  /// Bounds the search at the tip of a cone. Giving up only repeats a vertex.
  static constexpr int max_tries = 16;

  std::uint32_t vertex_for(const Key& key) {
    std::uint32_t& newest = newest_[key[0] & (newest_.size() - 1)];
    std::uint32_t vertex = newest;
    for (int tries = max_tries; vertex != no_item && tries > 0; --tries) {
      const std::uint32_t* record = records_ + vertex * (Width + 1);
      std::uint32_t differences = 0;
      for (std::size_t c = 0; c < Width; ++c) differences |= record[c] ^ key[c];
      if (differences == 0) return vertex;
      vertex = record[Width];
    }
    std::uint32_t* record = records_ + vertices_ * (Width + 1);
    std::memcpy(record, key.data(), sizeof key);
    record[Width] = newest;
    newest = static_cast<std::uint32_t>(vertices_++);
    return newest;
  }

  VertexGroup& group_;
  std::vector<std::uint32_t> newest_;  ///< By position: the vertex that was last added for it.
  std::uint32_t* records_;
  std::size_t vertices_ = 0;
};

template <std::size_t Width = vertex_attributes>
void weld_indices(VertexGroup& group) {
  if constexpr (Width > 1) {
    if (group.width < Width) return weld_indices<Width - 1>(group);
  }
  VertexTable<Width> table(group);
  for (WeldedPrimitive* primitive : group.primitives) table.weld(*primitive);
}

template <class Number, class Vector>
void gather_items(const Number* numbers, const VertexGroup& group, VertexAttribute attribute,
                  const Vector& fallback, std::vector<Vector>& out) {
  const VertexSource source = (*group.sources)[attribute];
  const std::uint32_t* items = group.records ? group.records.get() + group.columns[attribute] : nullptr;
  const std::size_t step = group.width + 1;
  Vector* values = out.data() + group.first_vertex;
  constexpr std::uint32_t size = Vector::SizeAtCompileTime;
  const bool is_contiguous = source.width >= size && source.columns[size - 1] == size - 1;
  for (std::uint32_t vertex = 0; vertex < group.vertices; ++vertex) {
    const std::uint32_t item = items ? items[vertex * step] : vertex;
    Vector& value = values[vertex];
    if (item < source.count && is_contiguous) {
      value = Eigen::Matrix<Number, size, 1>::Map(numbers + item * source.stride).template cast<float>();
      continue;
    }
    value = fallback;
    for (std::uint32_t k = 0; k < std::min(size, source.width) && item < source.count; ++k)
      value[k] = static_cast<float>(numbers[item * source.stride + source.columns[k]]);
  }
}

template <class Vector>
void gather(std::span<const VertexGroup> groups, VertexAttribute attribute, const Vector& fallback,
            std::vector<Vector>& out) {
  const auto has_it = [&](const VertexGroup& group) {
    return (*group.sources)[attribute].element != nullptr;
  };
  if (std::none_of(groups.begin(), groups.end(), has_it)) return;
  resize_large(out, groups.back().first_vertex + groups.back().vertices);
  for (const VertexGroup& group : groups) {
    const VertexSource& source = (*group.sources)[attribute];
    if (source.ints) {
      gather_items(source.ints, group, attribute, fallback, out);
    } else {
      gather_items(source.floats, group, attribute, fallback, out);
    }
  }
  // Positions that are not finite are left for the caller to find.
  if (attribute == position_attribute || are_finite(out)) return;
  std::ranges::replace_if(
      out, [](const Vector& value) { return !value.allFinite(); }, fallback);
}

void gather_source_indices(std::span<const VertexGroup> groups, std::vector<std::uint32_t>& out) {
  for (const VertexGroup& group : groups) {
    for (std::uint32_t vertex = 0; vertex < group.vertices; ++vertex)
      out[group.first_vertex + vertex] = group.records ? group.records[vertex * (group.width + 1)] : vertex;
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
                              list[k + offsets[3]], list[k + offsets[4]]};
      largest = {std::max(largest[0], corner[0]), std::max(largest[1], corner[1]),
                 std::max(largest[2], corner[2]), std::max(largest[3], corner[3]),
                 std::max(largest[4], corner[4])};
      differences |= (corner[0] ^ corner[1]) | (corner[0] ^ corner[2]) | (corner[0] ^ corner[3]) |
                     (corner[0] ^ corner[4]);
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
        if (!group.records) copy_indices(group);
      }
      resize_large(mesh.source_indices, vertices);
      gather_source_indices(groups, mesh.source_indices);
    } else if (task == 1) {
      gather<Eigen::Vector3f>(groups, position_attribute, Eigen::Vector3f::Zero(), mesh.positions);
    } else if (task == 2) {
      gather<Eigen::Vector3f>(groups, normal_attribute, Eigen::Vector3f::Zero(), mesh.normals);
    } else if (task == 3) {
      gather<Eigen::Vector4f>(groups, colour_attribute, Eigen::Vector4f::Ones(), mesh.colours);
    } else if (task == 4) {
      gather<Eigen::Vector2f>(groups, texcoord_attribute, Eigen::Vector2f::Zero(), mesh.texcoords);
    } else {
      gather<Eigen::Vector2f>(groups, second_texcoord_attribute, Eigen::Vector2f::Zero(),
                              mesh.second_texcoords);
    }
  });
}

}  // namespace daekit
