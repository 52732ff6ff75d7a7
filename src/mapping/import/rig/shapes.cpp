#include "mapping/import/rig/shapes.hpp"

#include "mapping/import/rig/bones.hpp"
#include "mapping/import/rig/morphs.hpp"
#include "mapping/import/rig/skins.hpp"

namespace daekit::rig {
namespace {

/// Each instance of a skin or a morph has a mesh of its own, and a morph one more for each target.
constexpr double most_deformed_vertices = 1e8;

class Deformer {
 public:
  Deformer(LoadContext& context, const Places& places, NodeBuilder& nodes)
      : context_(context),
        places_(places),
        nodes_(nodes),
        vertices_(context, most_deformed_vertices, "skinned and morphed vertices") {}

  std::vector<MorphedShape> run() && {
    if (!are_within_limit()) return {};
    for (const PlacedWidget& widget : places_.widgets) {
      const ControllerChain& chain = widget.control.chain;
      if (chain.skins.empty() && chain.morphs.empty()) continue;
      Shape& shape = nodes_.shape_of(widget);
      if (!chain.morphs.empty()) add_morphs(widget, shape);
      for (const collada::skin_type* skin : chain.skins) add_skin(widget, *skin, shape);
    }
    if (places_.for_scene) return std::move(morphed_);
    context_.leave_out("skins", skins_.size());
    context_.leave_out("morphs", morphs_.size());
    return {};
  }

 private:
  using MorphKey = std::pair<std::vector<const collada::morph_type*>, const Mesh*>;

  /// An `<instance_geometry>` may have a morph too.
  static const xs::type& place_of(const PlacedWidget& widget) {
    if (widget.control.instance) return *widget.control.instance;
    return *widget.control.chain.morphs.front();
  }

  /// Counts the vertices before any is copied.
  bool are_within_limit() {
    std::set<MorphKey> morphs;
    for (const PlacedWidget& widget : places_.widgets) {
      const ControllerChain& chain = widget.control.chain;
      if (chain.skins.empty() && chain.morphs.empty()) continue;
      const Mesh& mesh = *nodes_.shape_of(widget).mesh;
      std::size_t copies = 1;
      if (morphs.emplace(chain.morphs, &mesh).second) {
        for (const collada::morph_type* morph : chain.morphs)
          copies += read_target_ids(context_, *morph).items.size();
      }
      if (!vertices_.spend(static_cast<double>(copies) * static_cast<double>(mesh.positions.size()),
                           place_of(widget)))
        return false;
    }
    return true;
  }

  void add_morphs(const PlacedWidget& widget, Shape& shape) {
    std::shared_ptr<const MorphData>& data = morphs_[{widget.control.chain.morphs, shape.mesh.get()}];
    if (!data)
      data = std::make_shared<const MorphData>(read_morphs(context_, widget.control.chain, *shape.mesh));
    if (data->weights.empty() ||
        !vertices_.spend(static_cast<double>(data->weights.size()), place_of(widget)))
      return;
    shape.targets = data->targets;
    shape.weights = shape_weights(*data, data->weights);
    morphed_.push_back({places_.nodes[widget.place].link, widget.index, data});
  }

  void add_skin(const PlacedWidget& widget, const collada::skin_type& element, Shape& shape) {
    const auto [entry, is_new] = skins_.try_emplace(&element);
    if (is_new) entry->second = read_skin(context_, element);
    const std::optional<SkinData>& data = entry->second;
    constexpr double vertices_like_a_bone = 8;
    if (!data || !vertices_.spend(vertices_like_a_bone * static_cast<double>(data->inverse_binds.size()),
                                  *widget.control.instance))
      return;
    std::vector<Bone> bones = bones_of(widget, *data);
    if (bones.empty()) return;
    // The widget has the bind shape of the innermost skin.
    if (&element != widget.control.chain.skins.front()) {
      const Eigen::Affine3d bind_shape = bind_shape_of(context_, element);
      for (Bone& bone : bones) bone.inverse_bind = bone.inverse_bind * bind_shape;
    }
    std::shared_ptr<const Skin>& skin = by_vertex_[{&element, shape.mesh.get()}];
    if (!skin) skin = std::make_shared<const Skin>(skin_for(context_, element, *data, *shape.mesh));
    if (!shape.skin) {
      shape.skin = skin;
      shape.bones = std::move(bones);
      shape.node_from_mesh = widget.element_from_mesh;
    } else if (vertices_.spend(vertices_like_a_bone * count_paired_influences(*shape.skin, *skin),
                               *widget.control.instance)) {
      put_skin_on(shape, *skin, bones);
    }
  }

  /// One for each joint, and one for the bind shape. Empty if no joint is in the scene.
  std::vector<Bone> bones_of(const PlacedWidget& widget, const SkinData& data) {
    if (!finder_) finder_.emplace(context_, places_);
    const std::vector<const NodePlace*> joints =
        finder_->find(data.joints, *widget.control.instance, widget.place);
    if (std::all_of(joints.begin(), joints.end(), std::logical_not<>())) return {};
    // The matrices are in the controller's unit and up axis, and the bind shape is in those of the instance.
    const Convention& of_instance = places_.nodes[widget.place].convention;
    const Convention of_skin = context_.convention_in(*widget.control.controller, of_instance);
    const Eigen::Affine3d skin_from_instance(Conversion(of_skin, of_instance).linear());
    std::vector<Bone> bones(
        joints.size() + 1,
        {places_.world, Eigen::Affine3d(Conversion(context_.whole, of_instance).linear())});
    for (std::size_t k = 0; k < joints.size(); ++k) {
      if (!joints[k]) continue;
      bones[k] = {joints[k]->link, Conversion(joints[k]->convention, of_skin).linear() *
                                       data.inverse_binds[k] * skin_from_instance};
      if (!joints[k]->is_link) bones[k].inverse_bind = joints[k]->link_from_element * bones[k].inverse_bind;
    }
    return bones;
  }

  LoadContext& context_;
  const Places& places_;
  NodeBuilder& nodes_;
  Allowance vertices_;
  std::optional<BoneFinder> finder_;
  std::map<const collada::skin_type*, std::optional<SkinData>> skins_;
  std::map<std::pair<const collada::skin_type*, const Mesh*>, std::shared_ptr<const Skin>> by_vertex_;
  std::map<MorphKey, std::shared_ptr<const MorphData>> morphs_;
  std::vector<MorphedShape> morphed_;
};

}  // namespace

std::vector<MorphedShape> add_deformers(LoadContext& context, const Places& places, NodeBuilder& nodes) {
  return Deformer(context, places, nodes).run();
}

}  // namespace daekit::rig
