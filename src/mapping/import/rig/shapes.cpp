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

  MorphedWidgets run() && {
    if (!are_within_limit()) return {};
    for (const PlacedWidget& widget : places_.widgets) {
      const ControllerChain& chain = widget.control.chain;
      if (!chain.skin && !chain.morph) continue;
      Shape& shape = nodes_.shape_of(widget);
      if (chain.morph) add_morph(widget, shape);
      if (chain.skin) add_skin(widget, shape);
    }
    if (places_.for_scene) return std::move(morphed_);
    context_.leave_out("skins", skins_.size());
    context_.leave_out("morphs", morphs_.size());
    return {};
  }

 private:
  /// An `<instance_geometry>` may have a morph, by its `msim_widget`.
  static const xs::type& place_of(const PlacedWidget& widget) {
    if (widget.control.instance) return *widget.control.instance;
    return *widget.control.chain.morph;
  }

  /// Counts the vertices before any is copied.
  bool are_within_limit() {
    std::set<std::pair<const collada::morph_type*, const Mesh*>> morphs;
    for (const PlacedWidget& widget : places_.widgets) {
      const ControllerChain& chain = widget.control.chain;
      if (!chain.skin && !chain.morph) continue;
      const Mesh& mesh = *nodes_.shape_of(widget).mesh;
      const bool is_new_morph = chain.morph && morphs.emplace(chain.morph, &mesh).second;
      const std::size_t copies =
          1 + (is_new_morph ? read_target_ids(context_, *chain.morph).items.size() : 0);
      if (!vertices_.spend(static_cast<double>(copies) * static_cast<double>(mesh.positions.size()),
                           place_of(widget)))
        return false;
    }
    return true;
  }

  void add_morph(const PlacedWidget& widget, Shape& shape) {
    const auto [entry, is_new] = morphs_.try_emplace({widget.control.chain.morph, shape.mesh.get()});
    if (is_new) entry->second = read_morph(context_, widget.control.chain, *shape.mesh);
    const MorphData& morph = entry->second;
    if (morph.weights.empty() ||
        !vertices_.spend(static_cast<double>(morph.weights.size()), place_of(widget)))
      return;
    shape.targets = morph.targets;
    shape.weights = morph.weights;
    morphed_.emplace(morph.weights_array, &widget);
  }

  void add_skin(const PlacedWidget& widget, Shape& shape) {
    const collada::skin_type& element = *widget.control.chain.skin;
    const auto [entry, is_new] = skins_.try_emplace(&element);
    if (is_new) entry->second = read_skin(context_, element);
    const std::optional<SkinData>& data = entry->second;
    constexpr double vertices_like_a_bone = 8;
    if (!data || !vertices_.spend(vertices_like_a_bone * static_cast<double>(data->inverse_binds.size()),
                                  *widget.control.instance))
      return;
    shape.bones = bones_of(widget, *data);
    if (shape.bones.empty()) return;
    std::shared_ptr<const Skin>& skin = by_vertex_[{&element, shape.mesh.get()}];
    if (!skin) skin = std::make_shared<const Skin>(skin_for(context_, element, *data, *shape.mesh));
    shape.skin = skin;
    shape.node_from_mesh = widget.element_from_mesh;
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
  std::map<std::pair<const collada::morph_type*, const Mesh*>, MorphData> morphs_;
  MorphedWidgets morphed_;
};

}  // namespace

MorphedWidgets add_deformers(LoadContext& context, const Places& places, NodeBuilder& nodes) {
  return Deformer(context, places, nodes).run();
}

}  // namespace daekit::rig
