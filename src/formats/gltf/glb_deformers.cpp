#include "formats/gltf/glb_deformers.hpp"

#include <numeric>
#include <unordered_map>

#include "formats/gltf/glb_buffer.hpp"
#include "linkage/internal/winding.hpp"
#include "scene/deform.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

bool deform_alike(const Shape& shape, std::size_t a, std::size_t b) {
  if (shape.skin) {
    const std::span<const Influence> first = influences_of(*shape.skin, a);
    const std::span<const Influence> second = influences_of(*shape.skin, b);
    if (!std::equal(first.begin(), first.end(), second.begin(), second.end())) return false;
  }
  return !shape.targets ||
         std::all_of(shape.targets->begin(), shape.targets->end(), [&](const MorphTarget& target) {
           return target.positions[a] == target.positions[b] &&
                  (target.normals.empty() || target.normals[a] == target.normals[b]);
         });
}

/// For each vertex, one that deforms alike. Those of one position mostly share it, and so can be welded.
std::vector<std::uint32_t> representatives_of(const Shape& shape) {
  const Mesh& mesh = *shape.mesh;
  std::vector<std::uint32_t> found(mesh.positions.size());
  std::iota(found.begin(), found.end(), 0);
  std::vector<std::uint32_t> latest(found.size());
  for (std::uint32_t vertex = 0; mesh.source_indices.size() == found.size() && vertex < found.size();
       ++vertex) {
    std::uint32_t& other = latest[mesh.source_indices[vertex] % latest.size()];
    if (mesh.source_indices[other] != mesh.source_indices[vertex] || !deform_alike(shape, vertex, other))
      other = vertex;
    found[vertex] = other;
  }
  return found;
}

}  // namespace

/// A node may be a skin's joint only once, so one with a second matrix gets a child to stand in.
int GlbDeformers::add_skin(const Shape& shape, std::vector<std::uint32_t>& joints) {
  std::vector<bool> is_used(shape.bones.size());
  for (const Influence& influence : shape.skin->influences) is_used[influence.bone] = true;
  std::vector<int> nodes;
  std::vector<float> matrices;
  std::unordered_map<int, std::uint32_t> places;
  for (const Bone& bone : shape.bones) {
    const bool is_wanted = bone.link || is_used[joints.size()];
    std::uint32_t& joint = joints.emplace_back(0);
    if (!is_wanted) continue;
    Eigen::Affine3d in_metres = bone.inverse_bind;
    in_metres.translation() *= file_.meter;
    const Eigen::Matrix4f matrix = in_metres.matrix().cast<float>();
    if (!matrix.allFinite())
      file_.output.report(codes::output_too_large, "a bind matrix is not finite in single precision");
    const int node = bone.link ? nodes_.by_link[bone.link.index] : world_;
    const auto [place, is_new] = places.try_emplace(node, nodes.size());
    const bool repeats =
        !is_new && Eigen::Matrix4f::Map(&matrices[std::size_t{16} * place->second]) == matrix;
    joint = repeats ? place->second : static_cast<std::uint32_t>(nodes.size());
    if (repeats) continue;
    nodes.push_back(is_new ? node : file_.add_node(node, file_.model.nodes[node].name + "_bone"));
    matrices.insert(matrices.end(), matrix.data(), matrix.data() + 16);
  }
  if (nodes.size() > 0x10000)
    file_.output.report(codes::output_too_large, "a glTF skin cannot have more than 65,536 joints");
  const auto [entry, is_new] = skins_.try_emplace({std::move(nodes), std::move(matrices)});
  if (!is_new) return entry->second;
  tinygltf::Skin skin;
  skin.name = printable(shape.mesh->name);
  skin.joints = entry->first.first;
  skin.inverseBindMatrices = add_floats(file_.model, entry->first.second, TINYGLTF_TYPE_MAT4);
  return entry->second = append_item(file_.model.skins, std::move(skin));
}

void GlbDeformers::add_influences(const Skin& skin, const Key& key, GlbAssets::Geometry& geometry) {
  const std::size_t vertices = geometry.tags.size();
  std::vector<std::vector<std::uint16_t>> joints;
  std::vector<std::vector<float>> weights;
  std::vector<Influence> own;
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
    own.clear();
    for (const Influence& influence : influences_of(skin, geometry.tags[vertex]))
      own.push_back({key.joints[influence.bone], influence.weight});
    const std::span<const Influence> tidy = tidy_influences(own);
    for (std::size_t k = 0; k < tidy.size(); ++k) {
      if (k / 4 == joints.size()) {
        if (!file_.baker.admit(4 * vertices)) return;
        joints.emplace_back(4 * vertices);
        weights.emplace_back(4 * vertices);
      }
      joints[k / 4][4 * vertex + k % 4] = static_cast<std::uint16_t>(tidy[k].bone);
      weights[k / 4][4 * vertex + k % 4] = tidy[k].weight;
    }
  }
  for (std::size_t set = 0; set < joints.size(); ++set) {
    const int view =
        add_view(file_.model, joints[set].data(), 2 * joints[set].size(), TINYGLTF_TARGET_ARRAY_BUFFER);
    const int joint_list =
        add_accessor(file_.model, view, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, TINYGLTF_TYPE_VEC4, vertices);
    const int weight_list =
        add_floats(file_.model, weights[set], TINYGLTF_TYPE_VEC4, TINYGLTF_TARGET_ARRAY_BUFFER);
    for (auto& [primitive, part] : geometry.primitives) {
      primitive.attributes["JOINTS_" + std::to_string(set)] = joint_list;
      primitive.attributes["WEIGHTS_" + std::to_string(set)] = weight_list;
    }
  }
}

/// No offsets count as zeros.
int GlbDeformers::add_offsets(const std::vector<Eigen::Vector3f>& offsets,
                              const std::vector<std::uint32_t>& vertices) {
  std::vector<float> numbers;
  Eigen::AlignedBox3f bounds;
  for (const std::uint32_t vertex : vertices) {
    const Eigen::Vector3f offset =
        !offsets.empty() && offsets[vertex].allFinite() ? offsets[vertex] : Eigen::Vector3f::Zero();
    numbers.insert(numbers.end(), offset.begin(), offset.end());
    bounds.extend(offset);
  }
  const int accessor = add_floats(file_.model, numbers, TINYGLTF_TYPE_VEC3, TINYGLTF_TARGET_ARRAY_BUFFER);
  set_bounds(file_.model.accessors.back(), bounds);
  return accessor;
}

void GlbDeformers::add_targets(const Shape& shape, GlbAssets::Geometry& geometry) {
  if (!file_.baker.admit(shape.weights.size() * geometry.tags.size())) return;
  const std::vector<MorphTarget> targets =
      transformed_targets(shape, file_.meter * shape.node_from_mesh.linear());
  const bool has_normals = std::any_of(targets.begin(), targets.end(),
                                       [](const MorphTarget& target) { return !target.normals.empty(); });
  for (const MorphTarget& target : targets) {
    std::map<std::string, int> attributes{{"POSITION", add_offsets(target.positions, geometry.tags)}};
    if (has_normals) attributes["NORMAL"] = add_offsets(target.normals, geometry.tags);
    for (auto& [primitive, part] : geometry.primitives) primitive.targets.push_back(attributes);
  }
}

GlbAssets::Geometry GlbDeformers::add_geometry(const Shape& shape, const Key& key) {
  Mesh baked = file_.baker.bake(*shape.mesh, Eigen::Scaling(file_.meter) * shape.node_from_mesh,
                                representatives_of(shape));
  // glTF takes the front of a face from the mesh's own node, and not from its joints.
  if (key.is_mirrored) reverse_triangles(baked);
  GlbAssets::Geometry geometry = file_.assets.add_geometry(std::move(baked));
  if (geometry.primitives.empty()) return geometry;
  if (shape.skin) add_influences(*shape.skin, key, geometry);
  add_targets(shape, geometry);
  return geometry;
}

int GlbDeformers::add(LinkId link, std::size_t index) {
  file_.output.context.check_stop();
  const Shape& shape = scene_.nodes[link.index].shapes[index];
  const Widget& widget = scene_.linkage.widgets(link)[index];
  if (shape.mesh->parts.empty()) return GlbFile::no_node;
  Key key{shape.mesh.get(),
          shape.skin.get(),
          shape.targets.get(),
          {},
          {},
          shape.skin && is_mirrored(*shape.skin, bone_matrices(scene_, poses_, shape))};
  Eigen::Matrix4d::Map(key.node_from_mesh.data()) = shape.node_from_mesh.matrix();
  const int skin = shape.skin ? add_skin(shape, key.joints) : -1;
  const auto [geometry, is_new] = geometries_.try_emplace(std::move(key));
  if (is_new) geometry->second = add_geometry(shape, geometry->first);
  const int mesh = file_.assets.add_mesh(geometry->second, materials_of(widget));
  if (mesh < 0) return GlbFile::no_node;
  if (!shape.weights.empty()) {
    tinygltf::Value::Array names;
    for (const MorphTarget& target : *shape.targets) names.emplace_back(printable(target.name));
    file_.model.meshes[mesh].weights = shape.weights;
    file_.model.meshes[mesh].extras =
        tinygltf::Value(tinygltf::Value::Object{{"targetNames", tinygltf::Value(std::move(names))}});
  }
  const int own = nodes_.by_link[link.index];
  const bool is_only = !shape.skin && scene_.linkage.widgets(link).size() == 1;
  const int node = is_only ? own : file_.add_node(shape.skin ? GlbFile::no_node : own, widget.name);
  file_.model.nodes[node].mesh = mesh;
  file_.model.nodes[node].skin = skin;
  return node;
}

}  // namespace daekit
