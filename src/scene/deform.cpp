#include "scene/deform.hpp"

#include <algorithm>

#include "linkage/internal/winding.hpp"
#include "scene/nodes.hpp"

namespace daekit {
namespace {

void add_scaled(std::vector<Eigen::Vector3f>& values, const std::vector<Eigen::Vector3f>& offsets,
                double weight) {
  for (std::size_t k = 0; k < offsets.size(); ++k) values[k] += static_cast<float>(weight) * offsets[k];
}

void apply_skin(Mesh& mesh, const Skin& skin, std::span<const Eigen::Affine3d> bones) {
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    Eigen::Matrix4d blend = Eigen::Matrix4d::Zero();
    for (const Influence& influence : influences_of(skin, vertex))
      blend += influence.weight * bones[influence.bone].matrix();
    mesh.positions[vertex] =
        (blend * mesh.positions[vertex].cast<double>().homogeneous()).head<3>().cast<float>();
    if (mesh.normals.empty()) continue;
    const Eigen::Vector3d normal =
        blend.topLeftCorner<3, 3>().inverse().transpose() * mesh.normals[vertex].cast<double>();
    if (normal.allFinite()) mesh.normals[vertex] = normal.stableNormalized().cast<float>();
  }
  if (is_mirrored(skin, bones)) reverse_triangles(mesh);
}

}  // namespace

Mesh morphed(const Shape& shape) {
  Mesh mesh = *shape.mesh;
  for (std::size_t k = 0; k < shape.weights.size(); ++k) {
    if (shape.weights[k] == 0) continue;
    add_scaled(mesh.positions, (*shape.targets)[k].positions, shape.weights[k]);
    add_scaled(mesh.normals, (*shape.targets)[k].normals, shape.weights[k]);
  }
  for (Eigen::Vector3f& normal : mesh.normals) normal.normalize();
  return mesh;
}

DeformerCounts count_deformers(const Scene& scene) {
  DeformerCounts counts;
  for (const SceneNode& node : scene.nodes) {
    for (const Shape& shape : node.shapes) {
      counts.skins += shape.skin ? 1 : 0;
      counts.morphs += shape.weights.empty() ? 0 : 1;
    }
  }
  return counts;
}

bool has_deformed_shapes(const Scene& scene) {
  const DeformerCounts counts = count_deformers(scene);
  return counts.skins + counts.morphs > 0;
}

std::span<const Influence> influences_of(const Skin& skin, std::size_t vertex) {
  return std::span(skin.influences)
      .subspan(skin.starts[vertex], skin.starts[vertex + 1] - skin.starts[vertex]);
}

std::span<const Influence> tidy_influences(std::span<Influence> influences) {
  double sum = 0;
  for (const Influence& influence : influences) sum += influence.weight;
  std::sort(influences.begin(), influences.end(),
            [](const Influence& a, const Influence& b) { return a.bone < b.bone; });
  std::size_t kept = 0;
  for (const Influence& influence : influences) {
    const auto share = static_cast<float>(influence.weight / sum);
    if (kept > 0 && influences[kept - 1].bone == influence.bone) {
      influences[kept - 1].weight += share;
    } else if (share > 0) {
      influences[kept++] = {influence.bone, share};
    }
  }
  influences = influences.first(kept);
  std::sort(influences.begin(), influences.end(), [](const Influence& a, const Influence& b) {
    return a.weight != b.weight ? a.weight > b.weight : a.bone < b.bone;
  });
  return influences;
}

void add_vertex(Skin& skin, std::span<Influence> influences) {
  const std::span<const Influence> tidy = tidy_influences(influences);
  skin.influences.insert(skin.influences.end(), tidy.begin(), tidy.end());
  skin.starts.push_back(static_cast<std::uint32_t>(skin.influences.size()));
}

std::vector<Eigen::Affine3d> bone_matrices(const Scene& scene, const Poses& poses, const Shape& shape) {
  std::vector<Eigen::Affine3d> matrices;
  matrices.reserve(shape.bones.size());
  for (const Bone& outer : shape.bones) {
    Eigen::Affine3d& matrix = matrices.emplace_back(Eigen::Affine3d::Identity());
    for (const Bone* bone = &outer; bone; bone = bone->inner.get())
      matrix = matrix * poses[bone->link] * (link_from_node(scene, bone->link) * bone->inverse_bind);
  }
  return matrices;
}

bool is_mirrored(const Skin& skin, std::span<const Eigen::Affine3d> bones) {
  std::vector<double> signs;
  for (const Eigen::Affine3d& bone : bones) signs.push_back(bone.linear().determinant() < 0 ? -1 : 1);
  double sum = 0;
  for (const Influence& influence : skin.influences) sum += influence.weight * signs[influence.bone];
  return sum < 0;
}

std::vector<MorphTarget> transformed_targets(const Shape& shape, const Eigen::Matrix3d& linear) {
  if (!shape.targets) return {};
  const Eigen::Affine3d map(linear);
  const Mesh base = transformed({.normals = shape.mesh->normals}, map);
  std::vector<MorphTarget> targets;
  for (const MorphTarget& target : *shape.targets) {
    Mesh offsets{.positions = target.positions, .normals = target.normals};
    if (!offsets.normals.empty()) add_scaled(offsets.normals, shape.mesh->normals, 1);
    offsets = transformed(offsets, map);
    if (!offsets.normals.empty()) add_scaled(offsets.normals, base.normals, -1);
    targets.push_back({target.name, std::move(offsets.positions), std::move(offsets.normals)});
  }
  return targets;
}

void update_widgets(Scene& scene) {
  check_scene(scene);
  if (scene.nodes.empty()) return;
  const Poses poses = world_poses(scene.linkage);
  std::map<std::tuple<const Mesh*, const void*, std::vector<double>>, std::shared_ptr<const Mesh>> morphs;
  for (const LinkId link : scene.linkage.links()) {
    const SceneNode& node = scene.nodes[link.index];
    for (std::size_t index = 0; index < node.shapes.size(); ++index) {
      const Shape& shape = node.shapes[index];
      Widget widget = scene.linkage.widgets(link)[index];
      widget.mesh = shape.mesh;
      widget.link_from_mesh = node.link_from_node * shape.node_from_mesh;
      if (std::any_of(shape.weights.begin(), shape.weights.end(),
                      [](double weight) { return weight != 0; })) {
        std::shared_ptr<const Mesh>& known = morphs[{shape.mesh.get(), shape.targets.get(), shape.weights}];
        if (!known) known = std::make_shared<const Mesh>(morphed(shape));
        widget.mesh = known;
      }
      if (shape.skin) {
        std::vector<Eigen::Affine3d> bones = bone_matrices(scene, poses, shape);
        for (Eigen::Affine3d& bone : bones) bone = poses[link].inverse() * bone * shape.node_from_mesh;
        auto skinned = std::make_shared<Mesh>(*widget.mesh);
        apply_skin(*skinned, *shape.skin, bones);
        widget.mesh = std::move(skinned);
        widget.link_from_mesh.setIdentity();
      }
      scene.linkage.replace_widget(link, index, std::move(widget));
    }
  }
}

}  // namespace daekit
