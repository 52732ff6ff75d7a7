#include "formats/gltf/gltf_reader.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/rules.hpp"
#include "formats/gltf/gltf_accessor.hpp"
#include "formats/gltf/gltf_animation_reader.hpp"
#include "formats/gltf/gltf_material_reader.hpp"
#include "formats/gltf/gltf_mesh_reader.hpp"
#include "formats/gltf/gltf_optics_reader.hpp"
#include "linkage/internal/overflow.hpp"
#include "linkage/internal/source_element.hpp"
#include "linkage/internal/winding.hpp"
#include "scene/deform.hpp"
#include "scene/node_player.hpp"
#include "scene/nodes.hpp"
#include "support/text.hpp"

namespace daekit::gltf {
namespace {

Eigen::Affine3d matrix_of_columns(const double* numbers) {
  Eigen::Affine3d matrix = Eigen::Affine3d::Identity();
  matrix.affine() = Eigen::Matrix4d::Map(numbers).topRows<3>();
  return matrix;
}

std::vector<TransformStep> steps_of(const tinygltf::Node& node, bool is_moved) {
  if (!node.matrix.empty()) {
    const Eigen::Affine3d matrix = matrix_of_columns(node.matrix.data());
    if (!is_moved) return {matrix_step(matrix)};
    const Parts parts = parts_of(matrix);
    return steps_for(parts.translation, parts.rotation, parts.stretch.diagonal());
  }
  return steps_for(
      node.translation.empty() ? Eigen::Vector3d::Zero() : Eigen::Vector3d(node.translation.data()),
      node.rotation.empty() ? Eigen::Quaterniond::Identity() : Eigen::Quaterniond(node.rotation.data()),
      node.scale.empty() ? Eigen::Vector3d::Ones() : Eigen::Vector3d(node.scale.data()));
}

class SceneReader {
 public:
  SceneReader(Source& source, Reporter& reporter)
      : source_(source),
        model_(source.model),
        reporter_(reporter),
        materials_(source),
        links_(model_.nodes.size()) {
    scene_.linkage.up_axis = UpAxis::y;
    scene_.linkage.colours = ColourSpace::linear;
  }

  std::optional<Scene> run() && {
    if (const std::optional<tinygltf::Scene> chosen = choose_scene()) add_links(*chosen);
    if (source_.failed()) return std::nullopt;
    if (const LinkId link = find_overflow(scene_.linkage)) {
      reporter_.add(Severity::error, codes::not_finite, Location{source_.name},
                    "the numbers that place the link " + quote(scene_.linkage.name(link)) + " overflow");
      return std::nullopt;
    }
    poses_ = world_poses(scene_.linkage);
    for (std::size_t index = 0; index < links_.size(); ++index) {
      source_.context.reach(Stage::mapping, index, links_.size());
      source_.left_out.add("nodes outside the loaded scene", links_[index] ? 0 : 1);
      if (!links_[index]) continue;
      if (source_.options.geometry && model_.nodes[index].mesh >= 0) add_shape(index);
      read_optics(source_, model_.nodes[index], links_[index], scene_);
    }
    scene_.clips = read_animations(source_, scene_, links_);
    if (source_.failed()) return std::nullopt;
    if (has_deformed_shapes(scene_)) update_widgets(scene_);
    return std::move(scene_);
  }

 private:
  [[nodiscard]] std::vector<int> parentless_nodes() const {
    std::vector<bool> is_child(model_.nodes.size());
    for (const tinygltf::Node& node : model_.nodes) {
      for (const int child : node.children) is_child[child] = true;
    }
    std::vector<int> roots;
    for (int node = 0; node < std::ssize(is_child); ++node) {
      if (!is_child[node]) roots.push_back(node);
    }
    return roots;
  }

  std::optional<tinygltf::Scene> choose_scene() {
    const std::string& root = source_.options.root;
    tinygltf::Scene made;
    if (root.empty() && model_.scenes.empty()) {
      made.nodes = parentless_nodes();
      return made;
    }
    if (root.empty()) {
      source_.left_out.add("other scenes, which --root NAME loads", model_.scenes.size() - 1);
      return model_.scenes[std::max(model_.defaultScene, 0)];
    }
    if (const auto named = std::ranges::find(model_.scenes, root, &tinygltf::Scene::name);
        named != model_.scenes.end())
      return *named;
    std::vector<std::string> names;
    for (const tinygltf::Scene& scene : model_.scenes) {
      if (root == std::to_string(names.size())) return scene;
      names.push_back(scene.name.empty() ? std::to_string(names.size()) : quote(scene.name));
    }
    if (const auto named = std::ranges::find(model_.nodes, root, &tinygltf::Node::name);
        named != model_.nodes.end()) {
      made.nodes = {static_cast<int>(named - model_.nodes.begin())};
      return made;
    }
    names.resize(std::min<std::size_t>(names.size(), 10));
    reporter_.add(
        codes::invalid_root, Location{source_.name}, "no scene or node is named " + quote(root),
        names.empty() ? "Name a node." : fmt::format("Name a node, or a scene: {}.", fmt::join(names, ", ")));
    return std::nullopt;
  }

  LinkId add_link(const std::string& name, LinkId parent, std::vector<TransformStep> steps, bool is_moved,
                  bool is_joint) {
    const LinkId link = add_node(scene_, name, parent, std::move(steps), is_moved);
    scene_.linkage[link].source_element = std::make_shared<const SourceElement>(
        SourceElement{.name = name, .is_joint = is_joint, .is_scene = !parent});
    return link;
  }

  void add_links(const tinygltf::Scene& chosen) {
    std::vector<bool> is_moved(links_.size());
    std::vector<bool> is_joint(links_.size());
    for (const tinygltf::Animation& animation : model_.animations) {
      for (const tinygltf::AnimationChannel& channel : animation.channels) {
        if (channel.target_node >= 0 && channel.target_path != "weights")
          is_moved[channel.target_node] = true;
      }
    }
    for (const tinygltf::Skin& skin : model_.skins) {
      for (const int joint : skin.joints) is_joint[joint] = true;
    }
    std::vector<std::pair<int, LinkId>> waiting;
    const auto wait_for = [&](const std::vector<int>& nodes, LinkId parent) {
      std::for_each(nodes.rbegin(), nodes.rend(), [&](int node) { waiting.emplace_back(node, parent); });
    };
    wait_for(chosen.nodes, add_link(chosen.name.empty() ? "scene" : chosen.name, {}, {}, false, false));
    while (!waiting.empty()) {
      source_.context.check_stop();
      const auto [index, parent] = waiting.back();
      waiting.pop_back();
      if (links_[index])
        return source_.fail(fmt::format("/nodes/{}", index), "has two parents, or lies within itself");
      if (scene_.nodes.size() >= source_.options.max_links) {
        return reporter_.add(codes::too_many_links, Location{source_.name},
                             fmt::format("the scene has more than {} links", source_.options.max_links),
                             "Raise the limit with --max-links.");
      }
      const tinygltf::Node& node = model_.nodes[index];
      links_[index] = add_link(node.name.empty() ? fmt::format("node_{}", index) : node.name, parent,
                               steps_of(node, is_moved[index]), is_moved[index], is_joint[index]);
      wait_for(node.children, links_[index]);
    }
  }

  /// One for each joint, and one for the vertices without weights. Empty after a fault.
  std::vector<Bone> read_bones(int index) {
    const tinygltf::Skin& skin = model_.skins[index];
    const std::string pointer = fmt::format("/skins/{}/inverseBindMatrices", index);
    std::optional<Accessor> matrices;
    if (skin.inverseBindMatrices >= 0) {
      matrices = Accessor::open(source_, skin.inverseBindMatrices, {16}, pointer);
      if (!matrices) return {};
    }
    std::vector<Bone> bones(skin.joints.size() + 1);
    for (std::size_t k = 0; k < skin.joints.size(); ++k) {
      Eigen::Matrix4d matrix = Eigen::Matrix4d::Identity();
      if (matrices && k < matrices->count()) matrices->read(k, matrix.data());
      if (matrices && (k >= matrices->count() || !matrix.allFinite())) {
        source_.fault(pointer, fmt::format("has no finite matrix for the joint {}", k));
        return {};
      }
      if (const LinkId link = links_[skin.joints[k]]) {
        bones[k] = {link, matrix_of_columns(matrix.data())};
      } else {
        source_.warn(codes::unresolved_joint, fmt::format("/skins/{}", index),
                     "has joints outside the loaded scene; their vertices stay in the bind shape");
      }
    }
    return bones;
  }

  void add_shape(std::size_t index) {
    const tinygltf::Node& node = model_.nodes[index];
    const LinkId link = links_[index];
    const std::string pointer = fmt::format("/nodes/{}", index);
    const auto [bones, is_new_skin] = bones_.try_emplace(node.skin);
    if (is_new_skin && node.skin >= 0) bones->second = read_bones(node.skin);
    const auto joints = bones->second.empty() ? std::nullopt : std::optional(bones->second.size() - 1);
    const auto [mesh, is_new_mesh] = meshes_.try_emplace({node.mesh, joints});
    if (is_new_mesh) mesh->second = read_mesh(source_, node.mesh, joints);
    Shape shape = mesh->second.shape;
    if (!shape.mesh) return;
    if (shape.targets) {
      shape.weights = node.weights.empty() ? model_.meshes[node.mesh].weights : node.weights;
      shape.weights.resize(shape.targets->size());
    }
    const std::size_t copied = is_deformed(shape) ? shape.mesh->positions.size() + shape.weights.size() : 0;
    constexpr std::size_t vertices_like_a_bone = 8;
    if (!source_.spend(static_cast<double>(copied + vertices_like_a_bone * bones->second.size() +
                                           shape.mesh->parts.size()),
                       pointer))
      return;
    const Eigen::Matrix3d link_from_node = scene_.nodes[link.index].link_from_node;
    if (shape.skin) shape.bones = bones->second;
    // glTF takes the front of a face from the mesh's own node, and not from its joints.
    if (shape.skin && is_mirrored(*shape.skin, bone_matrices(scene_, poses_, shape)) !=
                          (link_from_node.determinant() < 0)) {
      Mesh reversed = *shape.mesh;
      reverse_triangles(reversed);
      shape.mesh = std::make_shared<const Mesh>(std::move(reversed));
    }
    Widget widget{shape.mesh->name, shape.mesh, {}, Eigen::Affine3d(link_from_node)};
    for (const int material : mesh->second.materials)
      widget.materials.push_back(materials_.material(material));
    scene_.linkage.add_widget(link, std::move(widget));
    scene_.nodes[link.index].shapes.push_back(std::move(shape));
  }

  Source& source_;
  const tinygltf::Model& model_;
  Reporter& reporter_;
  MaterialReader materials_;
  Scene scene_;
  Poses poses_;
  std::vector<LinkId> links_;               ///< By node.
  std::map<int, std::vector<Bone>> bones_;  ///< By skin.
  std::map<std::pair<int, std::optional<std::size_t>>, MergedMesh> meshes_;
};

}  // namespace
}  // namespace daekit::gltf

namespace daekit {

std::optional<Scene> read_gltf(const std::string& name, std::string_view bytes, const GltfFiles& files,
                               const GltfOptions& options, const Context& context, Reporter& reporter) {
  gltf::Source source(name, files, options, context, reporter);
  if (!source.open(bytes)) return std::nullopt;
  std::optional<Scene> scene = gltf::SceneReader(source, reporter).run();
  if (const std::string list = source.left_out.list(); scene && !list.empty())
    reporter.add(codes::left_out, Location{name}, "left out of the scene: " + list,
                 "daekit does not read these parts of a glTF file. The file still has them.");
  return scene;
}

}  // namespace daekit
