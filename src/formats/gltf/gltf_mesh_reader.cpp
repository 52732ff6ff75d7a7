#include "formats/gltf/gltf_mesh_reader.hpp"

#include <fmt/format.h>

#include <numeric>

#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/rules.hpp"
#include "formats/gltf/gltf_accessor.hpp"
#include "scene/deform.hpp"
#include "support/text.hpp"

namespace daekit::gltf {
namespace {

using Corners = std::vector<std::uint32_t>;
using AttributeMap = std::map<std::string, int>;

/// Strips, loops and fans as lists of lines or triangles.
Corners as_list(Corners corners, int mode) {
  if (mode == TINYGLTF_MODE_LINE || mode == TINYGLTF_MODE_TRIANGLES) return corners;
  if (mode == TINYGLTF_MODE_LINE_LOOP && corners.size() > 1) corners.push_back(corners.front());
  Corners list;
  for (std::size_t k = 1; k < corners.size(); ++k) {
    if (mode < TINYGLTF_MODE_TRIANGLES) {
      list.insert(list.end(), {corners[k - 1], corners[k]});
    } else if (k > 1 && mode == TINYGLTF_MODE_TRIANGLE_FAN) {
      list.insert(list.end(), {corners[k - 1], corners[k], corners[0]});
    } else if (k > 1) {
      list.insert(list.end(), {corners[k - 2], corners[k - 1 + k % 2], corners[k - k % 2]});
    }
  }
  return list;
}

/// Appends these rows, after `blank` for the `earlier` vertices that have none. One that is not finite is
/// blank too.
template <class Vector>
void append_rows(std::vector<Vector>& values, std::size_t earlier, const std::optional<Accessor>& accessor,
                 const Corners& rows, const Vector& blank) {
  if (!accessor) return;
  values.resize(earlier, blank);
  for (const std::uint32_t row : rows) {
    Vector value = blank;
    accessor->read(row, value.data());
    values.push_back(value.allFinite() ? value : blank);
  }
}

class MeshMerger {
 public:
  MeshMerger(Source& source, int index, std::optional<std::size_t> joints)
      : source_(source),
        given_(source.model.meshes[index]),
        pointer_(fmt::format("/meshes/{}", index)),
        joints_(joints) {}

  MergedMesh run() && {
    std::map<std::pair<AttributeMap, std::vector<AttributeMap>>, std::size_t> places;
    std::vector<std::vector<std::size_t>> groups;
    for (std::size_t k = 0; k < given_.primitives.size(); ++k) {
      const tinygltf::Primitive& primitive = given_.primitives[k];
      const auto [place, is_new] =
          places.try_emplace({primitive.attributes, primitive.targets}, groups.size());
      if (is_new) groups.emplace_back();
      groups[place->second].push_back(k);
      targets_.resize(std::max(targets_.size(), primitive.targets.size()));
    }
    for (const std::vector<std::size_t>& group : groups) add_group(group);
    return mesh_.parts.empty() ? MergedMesh() : finish();
  }

 private:
  /// The accessors that some primitives share.
  struct Vertices {
    std::optional<Accessor> positions;
    std::optional<Accessor> normals;
    std::optional<Accessor> colours;
    std::array<std::optional<Accessor>, 2> texcoords;
    std::vector<std::array<std::optional<Accessor>, 2>> influences;  ///< Joints and weights.
    std::vector<std::array<std::optional<Accessor>, 2>> targets;     ///< Positions and normals.
  };

  [[nodiscard]] std::string pointer_to(std::size_t primitive) const {
    return fmt::format("{}/primitives/{}", pointer_, primitive);
  }

  /// Nothing if one is faulty, or if there are no positions.
  std::optional<Vertices> open_vertices(std::size_t index) {
    const tinygltf::Primitive& primitive = given_.primitives[index];
    Vertices vertices;
    bool is_sound = true;
    AttributeMap rest = primitive.attributes;
    std::string owner = pointer_to(index) + "/attributes/";
    const auto take = [&](const std::string& name,
                          std::initializer_list<int> widths) -> std::optional<Accessor> {
      const auto entry = rest.extract(name);
      if (!entry) return std::nullopt;
      std::optional<Accessor> accessor = Accessor::open(source_, entry.mapped(), widths, owner + name);
      if (accessor && vertices.positions && accessor->count() < vertices.positions->count()) {
        source_.fault(owner + name, fmt::format("has {}, but there are {}", counted(accessor->count(), "row"),
                                                counted(vertices.positions->count(), "position")));
        accessor.reset();
      }
      is_sound = is_sound && accessor;
      return accessor;
    };
    vertices.positions = take("POSITION", {3});
    source_.left_out.add("primitives without positions", is_sound && !vertices.positions ? 1 : 0);
    if (!vertices.positions) return std::nullopt;
    vertices.normals = take("NORMAL", {3});
    vertices.colours = take("COLOR_0", {3, 4});
    vertices.texcoords = {take("TEXCOORD_0", {2}), take("TEXCOORD_1", {2})};
    for (int set = 0; joints_ && rest.contains(fmt::format("JOINTS_{}", set)); ++set) {
      vertices.influences.push_back(
          {take(fmt::format("JOINTS_{}", set), {4}), take(fmt::format("WEIGHTS_{}", set), {4})});
      const auto& [joints, weights] = vertices.influences.back();
      if (is_sound && !(weights && joints->is_unsigned())) {
        source_.fault(fmt::format("{}JOINTS_{}", owner, set), "must be whole numbers, with their WEIGHTS");
        is_sound = false;
      }
    }
    for (const auto& [name, accessor] : rest) source_.left_out.add("attributes " + quote(name));
    for (std::size_t target = 0; target < primitive.targets.size(); ++target) {
      rest = primitive.targets[target];
      owner = fmt::format("{}/targets/{}/", pointer_to(index), target);
      vertices.targets.push_back({take("POSITION", {3}), take("NORMAL", {3})});
      for (const auto& [name, accessor] : rest) source_.left_out.add("morphs of " + quote(name));
    }
    return is_sound ? std::optional(std::move(vertices)) : std::nullopt;
  }

  /// A list of whole lines or triangles with finite positions. Empty after a fault.
  Corners read_corners(std::size_t index, const Accessor& positions) {
    const tinygltf::Primitive& primitive = given_.primitives[index];
    const std::string pointer = pointer_to(index);
    const std::optional<Accessor> indices =
        primitive.indices < 0 ? std::nullopt
                              : Accessor::open(source_, primitive.indices, {1}, pointer + "/indices");
    if (primitive.indices >= 0 && !indices) return {};
    const std::size_t count = (indices ? *indices : positions).count();
    if (primitive.mode == TINYGLTF_MODE_POINTS) {
      source_.warn(codes::left_out, pointer,
                   "draws " + counted(count, "point") + ", and points are left out");
      return {};
    }
    if (indices && !indices->is_unsigned()) {
      source_.fault(pointer + "/indices", "must be whole numbers without a sign");
      return {};
    }
    if (!source_.spend(static_cast<double>(count), pointer)) return {};
    Corners corners(count);
    std::iota(corners.begin(), corners.end(), 0);
    for (std::size_t k = 0; indices && k < count; ++k) {
      indices->read(k, &corners[k]);
      if (corners[k] < positions.count()) continue;
      source_.fault(pointer + "/indices", fmt::format("holds {}, but there are {}", corners[k],
                                                      counted(positions.count(), "position")));
      return {};
    }
    return finite_faces(as_list(std::move(corners), primitive.mode),
                        primitive.mode < TINYGLTF_MODE_TRIANGLES ? 2 : 3, positions, pointer);
  }

  Corners finite_faces(Corners corners, std::size_t sides, const Accessor& positions,
                       const std::string& pointer) {
    if (corners.size() % sides != 0)
      source_.warn(codes::index_count, pointer, "ends within a line or a triangle, which is left out");
    const auto is_finite = [&](std::uint32_t row) {
      Eigen::Vector3f position;
      positions.read(row, position.data());
      return position.allFinite();
    };
    std::size_t kept = 0;
    for (std::size_t first = 0; first + sides <= corners.size(); first += sides) {
      if (std::ranges::all_of(std::span(corners).subspan(first, sides), is_finite)) {
        for (std::size_t k = first; k < first + sides; ++k) corners[kept++] = corners[k];
      } else {
        source_.warn(codes::not_finite, pointer,
                     "has positions that are not finite, whose faces are left out");
      }
    }
    corners.resize(kept);
    return corners;
  }

  void add_group(std::span<const std::size_t> primitives) {
    const std::optional<Vertices> vertices = open_vertices(primitives.front());
    if (!vertices) return;
    std::vector<Corners> lists;
    std::uint32_t least = std::numeric_limits<std::uint32_t>::max();
    std::uint32_t most = 0;
    for (const std::size_t primitive : primitives) {
      for (const std::uint32_t row : lists.emplace_back(read_corners(primitive, *vertices->positions))) {
        least = std::min(least, row);
        most = std::max(most, row);
      }
    }
    const auto copies = static_cast<double>(1 + targets_.size() + vertices->influences.size());
    if (least > most || !source_.spend(copies * (most - least + 1.0), pointer_to(primitives.front()))) return;
    Corners places(most - least + 1);
    for (const Corners& list : lists) {
      for (const std::uint32_t row : list) places[row - least] = 1;
    }
    Corners rows;
    for (std::uint32_t k = 0; k < places.size(); ++k) {
      if (std::exchange(places[k], mesh_.positions.size() + rows.size()) != 0) rows.push_back(least + k);
    }
    if (joints_ && !add_influences(*vertices, rows, primitives.front())) return;
    add_vertices(*vertices, rows);
    for (std::size_t k = 0; k < lists.size(); ++k) {
      if (lists[k].empty()) continue;
      const tinygltf::Primitive& primitive = given_.primitives[primitives[k]];
      MeshPart& part = part_for(primitive.material);
      Corners& own = primitive.mode < TINYGLTF_MODE_TRIANGLES ? part.lines : part.triangles;
      for (const std::uint32_t row : lists[k]) own.push_back(places[row - least]);
    }
  }

  MeshPart& part_for(int material) {
    const auto [entry, is_new] = parts_.try_emplace(material, mesh_.parts.size());
    if (is_new) {
      materials_.push_back(material);
      mesh_.parts.push_back({material < 0 ? "" : source_.materials[material].value("name", "material")});
    }
    return mesh_.parts[entry->second];
  }

  void add_vertices(const Vertices& vertices, const Corners& rows) {
    const std::size_t earlier = mesh_.positions.size();
    append_rows(mesh_.positions, earlier, vertices.positions, rows, {0, 0, 0});
    append_rows(mesh_.normals, earlier, vertices.normals, rows, {0, 0, 0});
    append_rows(mesh_.colours, earlier, vertices.colours, rows, {1, 1, 1, 1});
    append_rows(mesh_.texcoords, earlier, vertices.texcoords[0], rows, {0, 0});
    append_rows(mesh_.second_texcoords, earlier, vertices.texcoords[1], rows, {0, 0});
    for (std::size_t k = 0; k < vertices.targets.size(); ++k) {
      append_rows(targets_[k].positions, earlier, vertices.targets[k][0], rows, {0, 0, 0});
      if (vertices.normals)
        append_rows(targets_[k].normals, earlier, vertices.targets[k][1], rows, {0, 0, 0});
    }
  }

  /// False, with the skin as it was, if a joint is out of range.
  bool add_influences(const Vertices& vertices, const Corners& rows, std::size_t primitive) {
    const std::size_t earlier = skin_.starts.size();
    std::vector<Influence> influences;
    for (const std::uint32_t row : rows) {
      influences.clear();
      for (const auto& [joint_list, weight_list] : vertices.influences) {
        std::array<std::uint32_t, 4> joints{};
        std::array<float, 4> weights{};
        joint_list->read(row, joints.data());
        weight_list->read(row, weights.data());
        for (std::size_t k = 0; k < 4; ++k) {
          if (!(weights[k] > 0 && std::isfinite(weights[k]))) continue;
          influences.push_back({joints[k], weights[k]});
          if (joints[k] < *joints_) continue;
          source_.fault(pointer_to(primitive), fmt::format("names the joint {}, but its skin has {}",
                                                           joints[k], counted(*joints_, "joint")));
          skin_.starts.resize(earlier);
          skin_.influences.resize(skin_.starts.back());
          return false;
        }
      }
      if (influences.empty()) influences.push_back({static_cast<std::uint32_t>(*joints_), 1});
      add_vertex(skin_, influences);
    }
    has_weights_ = has_weights_ || !vertices.influences.empty();
    return true;
  }

  MergedMesh finish() {
    const std::size_t count = mesh_.positions.size();
    const auto fill = [&](auto& values, const auto& blank) {
      if (!values.empty()) values.resize(count, blank);
    };
    fill(mesh_.normals, Eigen::Vector3f::Zero());
    fill(mesh_.colours, Eigen::Vector4f::Ones());
    if (!mesh_.second_texcoords.empty()) mesh_.texcoords.resize(count, Eigen::Vector2f::Zero());
    for (auto* set : {&mesh_.texcoords, &mesh_.second_texcoords}) {
      fill(*set, Eigen::Vector2f::Zero());
      for (Eigen::Vector2f& point : *set) point.y() = 1 - point.y();
    }
    const tinygltf::Value& names =
        given_.extras.IsObject() ? given_.extras.Get("targetNames") : given_.extras;
    for (int k = 0; MorphTarget & target : targets_) {
      const bool is_named = names.IsArray() && names.Get(k).IsString();
      target.name = is_named ? names.Get(k).Get<std::string>() : fmt::format("target_{}", k);
      target.positions.resize(count, Eigen::Vector3f::Zero());
      fill(target.normals, Eigen::Vector3f::Zero());
      ++k;
    }
    mesh_.name = given_.name.empty() ? "mesh" : given_.name;
    MergedMesh merged{{std::make_shared<const Mesh>(std::move(mesh_))}, std::move(materials_)};
    if (!targets_.empty())
      merged.shape.targets = std::make_shared<const std::vector<MorphTarget>>(std::move(targets_));
    if (has_weights_) merged.shape.skin = std::make_shared<const Skin>(std::move(skin_));
    return merged;
  }

  Source& source_;
  const tinygltf::Mesh& given_;
  std::string pointer_;
  std::optional<std::size_t> joints_;
  Mesh mesh_;
  std::vector<int> materials_;
  std::map<int, std::size_t> parts_;
  std::vector<MorphTarget> targets_;
  Skin skin_{{0}};
  bool has_weights_ = false;
};

}  // namespace

MergedMesh read_mesh(Source& source, int index, std::optional<std::size_t> joints) {
  return MeshMerger(source, index, joints).run();
}

}  // namespace daekit::gltf
