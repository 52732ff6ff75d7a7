#include "mapping/import/physics/scene.hpp"

#include "diagnostics/codes/rules.hpp"
#include "mapping/import/geometry/sources.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

class PhysicsExpander {
 public:
  PhysicsExpander(LoadContext& context, std::span<const xml::Element* const> nodes, bool is_whole_scene)
      : context_(context), is_whole_scene_(is_whole_scene) {
    for (std::size_t place = 0; place < nodes.size(); ++place) places_[nodes[place]].push_back(place);
  }

  PhysicsScene scene;

  void add_scene(const collada::instance_with_extra_type& instance, double meter) {
    const auto* element =
        follow_optional<collada::physics_scene_type>(context_, instance.url(), instance, no_bodies);
    if (!element) return;
    const Convention convention = context_.convention_in(*element, context_.whole);
    if (const auto& gravity = element->technique_common().gravity()) {
      if (const auto vector = finite_vector(*gravity))
        scene.gravity = Conversion(context_.whole, convention).linear() * *vector * meter;
    }
    std::vector<const collada::instance_physics_model_type*> waiting;
    for (const auto& model : element->instance_physics_model()) waiting.push_back(&model);
    for (std::size_t next = 0; next < waiting.size(); ++next) {
      const auto& used = *waiting[next];
      const auto* model = follow_optional<collada::physics_model_type>(context_, used.url(), used, no_bodies);
      if (!model) continue;
      const auto [bodies, is_new] = bodies_.try_emplace(model);
      if (is_new) {
        for (const auto& body : model->rigid_body()) bodies->second.emplace(body.sid(), &body);
        for (const auto& inner : model->instance_physics_model()) waiting.push_back(&inner);
      }
      add_model(used, bodies->second, {model, context_.convention_in(*model, convention)});
    }
  }

 private:
  using Bodies = std::unordered_map<std::string_view, const collada::rigid_body_type*>;
  static constexpr std::string_view no_bodies = "its bodies are left out";

  /// The node's first place that is not before `near`, or else its first.
  [[nodiscard]] std::size_t place_of(const xs::uri& url, std::size_t near) const {
    const auto* node = context_.lookup.follow<collada::node_type>(url, url).target;
    const auto found = node ? places_.find(&context_.lookup.element_of(*node)) : places_.end();
    if (found == places_.end()) return no_place;
    const auto place = std::lower_bound(found->second.begin(), found->second.end(), near);
    return place == found->second.end() ? found->second.front() : *place;
  }

  void add_model(const collada::instance_physics_model_type& instance, const Bodies& bodies,
                 PhysicsModel model) {
    // Robots that share their nodes name the same parent: each takes its next place.
    if (instance.parent()) {
      std::size_t& next = next_places_[*instance.parent()];
      model.parent = place_of(*instance.parent(), next);
      next = model.parent + 1;
    }
    for (const collada::instance_rigid_body_type& used : instance.instance_rigid_body()) {
      const auto body = bodies.find(used.body());
      const std::size_t place = place_of(used.target(), model.parent == no_place ? 0 : model.parent);
      if (body == bodies.end()) {
        context_.tolerate(codes::unresolved_sid, used,
                          quote(used.body()) + " names no rigid body; its mass is left out");
      } else if (place != no_place) {
        scene.bodies.push_back({body->second, &used, place, scene.models.size()});
      } else if (is_whole_scene_) {
        context_.tolerate(
            codes::unresolved_reference, used,
            quote(used.target()) + " names no node of the visual scene; the body's mass is left out");
      } else {
        context_.leave_out("rigid bodies");
      }
    }
    scene.models.push_back(model);
  }

  LoadContext& context_;
  bool is_whole_scene_;
  std::unordered_map<const xml::Element*, std::vector<std::size_t>> places_;
  std::unordered_map<const collada::physics_model_type*, Bodies> bodies_;
  std::unordered_map<std::string_view, std::size_t> next_places_;
};

}  // namespace

std::optional<Eigen::Vector3d> finite_vector(const std::vector<double>& numbers) {
  if (numbers.size() != 3) return std::nullopt;
  const Eigen::Vector3d vector(numbers[0], numbers[1], numbers[2]);
  return vector.allFinite() ? std::optional(vector) : std::nullopt;
}

bool instances_physics_scene(const collada::COLLADA& root) {
  return root.scene() && !root.scene()->instance_physics_scene().empty();
}

PhysicsScene expand_physics(LoadContext& context, std::span<const xml::Element* const> nodes, double meter,
                            bool is_whole_scene) {
  PhysicsExpander expander(context, nodes, is_whole_scene);
  for (const auto& instance : context.lookup.root().scene()->instance_physics_scene())
    expander.add_scene(instance, meter);
  return std::move(expander.scene);
}

}  // namespace daekit
