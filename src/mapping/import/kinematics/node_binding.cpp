#include "mapping/import/kinematics/node_binding.hpp"

#include <algorithm>

#include "diagnostics/codes/rules.hpp"
#include "mapping/import/common/transforms.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// What the visual scene says about one model.
struct ModelPlace {
  std::size_t node = no_node;  ///< That of `<bind_kinematics_model>`.
  /// Its revolute joints, each with the point in the scene about which a bound `<rotate>` turns.
  std::vector<std::pair<JointId, Eigen::Vector3d>> pivots;
};

class NodeBinder {
 public:
  NodeBinder(LoadContext& context, const KinematicsScene& scene, const VisualScene& visual, Linkage& linkage)
      : context_(context), scene_(scene), visual_(visual), linkage_(linkage), places_(scene.models.size()) {}

  std::vector<BoundNode> run(std::span<const AxisBinding> bindings) {
    for (const auto& instance : scene_.instances) {
      for (const auto& binding : instance.element->bind_kinematics_model())
        bind_model(binding, instance.scope);
    }
    for (const AxisBinding& binding : bindings) bind_axis(binding);
    number_links();
    nodes_.reserve(visual_.nodes().size());
    for (std::size_t node = 0; node < visual_.nodes().size(); ++node) add_node(node);
    place_models();
    return std::move(nodes_);
  }

 private:
  struct Subtree {
    std::size_t first = 0;
    std::size_t end = 0;
  };

  void report_target(const xs::type& binding, std::string_view path, std::string_view kind) {
    if (!context_.options.geometry || visual_.nodes().empty()) return;
    context_.tolerate(
        codes::unresolved_sid, binding,
        quote(path) + " names no " + std::string(kind) + " of the visual scene; the binding is ignored");
  }

  void bind_model(const collada::bind_kinematics_model_type& binding, ScopeId scope) {
    const Meaning written = meaning_of(binding, scope);
    const Meaning model = scene_.scopes.resolve(written);
    const bool resolves = model.kind == Meaning::Kind::model && model.index < places_.size();
    if (!resolves) {
      context_.tolerate(codes::unresolved_sid, binding,
                        quote(written.path) + " leads to no kinematics model; " +
                            (places_.size() == 1 ? "the only one is bound" : "the binding is ignored"));
      if (places_.size() > 1) return;
    }
    const std::size_t index = resolves ? model.index : 0;
    const auto target = visual_.find(text_or_empty(binding.node()), 0);
    if (!target) return report_target(binding, text_or_empty(binding.node()), "node");
    places_[index].node = target->node;
    models_at_.emplace(target->node, index);
  }

  void bind_axis(const AxisBinding& binding) {
    const std::size_t near = places_[model_of(binding.axis)].node;
    const std::string_view path = text_or_empty(binding.element->target());
    const auto target = visual_.find(path, near == no_node ? 0 : near);
    if (!target || !target->transform)
      return report_target(*binding.element, path, "<rotate> or <translate>");
    bound_[target->node].emplace(target->transform, binding.axis);
  }

  [[nodiscard]] std::size_t model_of(std::size_t axis) const {
    return scene_.joints[scene_.axes[axis].joint].model;
  }

  /// Numbers the links depth first, so that each subtree is a range.
  void number_links() {
    const std::vector<LinkId> order = linkage_.depth_first();
    subtrees_.resize(order.size());
    for (std::size_t rank = order.size(); rank-- > 0;) {
      Subtree& subtree = subtrees_[order[rank].index];
      subtree = {rank, std::max(subtree.end, rank + 1)};
      const LinkId carrier = linkage_.carrier(order[rank]);
      if (carrier) subtrees_[carrier.index].end = std::max(subtrees_[carrier.index].end, subtree.end);
    }
  }

  [[nodiscard]] bool carries(LinkId link, LinkId other) const {
    const std::size_t rank = subtrees_[other.index].first;
    return subtrees_[link.index].first <= rank && rank < subtrees_[link.index].end;
  }

  /// A node moves with the link after its outermost bound axis, or else with the link of its name, if that
  /// lies beyond its parent's link, or else with its parent.
  void add_node(std::size_t node) {
    const VisualNode& visual = visual_.nodes()[node];
    const bool top = visual.parent == no_node;
    BoundNode added = top ? BoundNode{scene_.models[0].roots[0], Eigen::Affine3d::Identity(), context_.whole}
                          : nodes_[visual.parent];
    added.convention = context_.conventions.inside(*visual.source, added.convention);
    const Conversion conversion(context_.whole, added.convention);
    std::size_t model = top ? 0 : node_models_[visual.parent];
    if (const auto found = models_at_.find(node); found != models_at_.end()) {
      model = found->second;
      added.link = scene_.models[model].roots[0];
    } else if (visual.element->name()) {
      const auto& links = scene_.models[model].links_by_name;
      const auto named = links.find(*visual.element->name());
      if (named != links.end() && !named->first.empty() && named->second &&
          carries(added.link, named->second)) {
        added.link = named->second;
      }
    }
    if (context_.options.geometry) static_cast<void>(context_.intact(*visual.element));

    const auto bound = bound_.find(node);
    LinkId moved;
    for (const Transform& transform : transforms_of(*visual.element)) {
      if (bound == bound_.end() || !bound->second.contains(transform.element)) {
        added.world_from_node =
            added.world_from_node *
            conversion.restated(combine(context_, std::span(&transform, 1)).parent_from_node);
        continue;
      }
      // At a value of 0, a bound transform is the identity, whatever it stores.
      const std::size_t axis = bound->second.at(transform.element);
      const JointId joint = scene_.axes[axis].built;
      if (!joint) continue;
      model = model_of(axis);
      if (!moved || linkage_.is_closure(joint) || !carries(linkage_.child(joint), moved))
        moved = linkage_.child(joint);
      if (scene_.axes[axis].revolute)
        places_[model].pivots.emplace_back(joint, added.world_from_node.translation());
    }
    if (moved) added.link = moved;
    nodes_.push_back(added);
    node_models_.push_back(model);
  }

  /// Exporters bind a model either to its root link's node or to a node around it. The frame that puts the
  /// most pivots of the scene on the model's axes tells which.
  [[nodiscard]] Eigen::Affine3d scene_from_model(std::size_t model, const Poses& poses) const {
    const ModelPlace& place = places_[model];
    const LinkId root = scene_.models[model].roots[0];
    if (place.node == no_node) return Eigen::Affine3d::Identity();
    const std::size_t parent = visual_.nodes()[place.node].parent;
    const Eigen::Affine3d& own = nodes_[place.node].world_from_node;
    const std::array<Eigen::Affine3d, 3> candidates{
        parent == no_node ? Eigen::Affine3d::Identity() : nodes_[parent].world_from_node, own,
        own * linkage_.carrier_from_link(root).inverse()};
    const Pose model_from_world = poses[linkage_.carrier(root)].inverse();
    std::array<std::size_t, 3> hits{};
    for (std::size_t k = 0; k < candidates.size(); ++k) {
      const Eigen::Affine3d model_from_scene = candidates[k].inverse();
      for (const auto& [joint, pivot] : place.pivots) {
        const Pose frame =
            model_from_world * poses[linkage_.parent(joint)] * linkage_[joint].mobility_to_parent;
        const double miss = (frame.inverse() * (model_from_scene * pivot)).head<2>().norm();
        if (miss <= 10 * rounding_tolerance * (frame.translation().norm() + rounding_tolerance)) ++hits[k];
      }
    }
    const Eigen::Affine3d& best = candidates[std::max_element(hits.begin(), hits.end()) - hits.begin()];
    return best.inverse().matrix().allFinite() ? best : Eigen::Affine3d::Identity();
  }

  void place_models() {
    const Poses poses = world_poses(linkage_);
    const Eigen::Affine3d ground_from_scene = scene_from_model(0, poses).inverse();
    for (std::size_t model = 1; model < places_.size(); ++model) {
      if (places_[model].node == no_node) continue;
      const Pose ground_from_model = split_rigid({ground_from_scene * scene_from_model(model, poses)}).rigid;
      for (const LinkId root : scene_.models[model].roots) {
        const Pose moved = ground_from_model * linkage_.carrier_from_link(root);
        if (const JointId joint = linkage_.parent_joint(root)) {
          linkage_[joint].mobility_to_parent = moved;
        } else {
          linkage_.place(root, moved);
        }
      }
    }
    const Eigen::Affine3d world_from_scene =
        poses[linkage_.carrier(scene_.models[0].roots[0])] * ground_from_scene;
    for (BoundNode& node : nodes_) node.world_from_node = world_from_scene * node.world_from_node;
  }

  LoadContext& context_;
  const KinematicsScene& scene_;
  const VisualScene& visual_;
  Linkage& linkage_;
  std::vector<ModelPlace> places_;
  std::map<std::size_t, std::size_t> models_at_;                         ///< By node.
  std::map<std::size_t, std::map<const xs::type*, std::size_t>> bound_;  ///< Axes, by node and transform.
  std::vector<Subtree> subtrees_;                                        ///< By link.
  std::vector<BoundNode> nodes_;
  std::vector<std::size_t> node_models_;
};

}  // namespace

std::vector<BoundNode> bind_nodes(LoadContext& context, const KinematicsScene& scene,
                                  std::span<const AxisBinding> bindings, const VisualScene& visual,
                                  Linkage& linkage) {
  return NodeBinder(context, scene, visual, linkage).run(bindings);
}

}  // namespace daekit
