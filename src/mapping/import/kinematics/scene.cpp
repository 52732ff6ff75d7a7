#include "mapping/import/kinematics/scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <daekit/bindings/order.hpp>

#include "diagnostics/codes/kinematics.hpp"
#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/rules.hpp"
#include "diagnostics/codes/schema.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

class SceneExpander {
 public:
  explicit SceneExpander(LoadContext& context) : context_(context) {}

  std::optional<KinematicsScene> run() {
    const collada::COLLADA& root = context_.lookup.root();
    if (root.scene()) {
      for (const auto& instance : root.scene()->instance_kinematics_scene()) add_scene(instance);
    }
    if (too_large()) {
      context_.fail(codes::too_many_links, *root.scene(),
                    fmt::format("the kinematics scene is too large for the limit of {} links",
                                context_.options.max_links));
      return std::nullopt;
    }
    if (!scene_.models.empty()) return std::move(scene_);
    if (!context_.failed()) {
      context_.fail(codes::no_kinematics, root.scene() ? static_cast<const xs::type&>(*root.scene()) : root,
                    scene_.instances.empty() ? "the file instances no kinematics scene"
                                             : "the kinematics scene holds no model");
    }
    return std::nullopt;
  }

 private:
  static constexpr std::size_t max_nested_systems = 64;
  static constexpr std::size_t names_per_link = 32;

  [[nodiscard]] bool too_large() const {
    const std::size_t limit = context_.options.max_links;
    return links_ > limit || (scene_.scopes.size() + scene_.formulas.size()) / names_per_link > limit;
  }

  template <class Parameters>
  void declare_all(const Parameters& parameters, ScopeId scope) {
    for (const auto& parameter : parameters) {
      scene_.scopes.declare(text_or_empty(parameter.sid()), meaning_of(parameter, scope));
    }
  }

  /// One scope serves an instance and its target. It means the first model in it.
  template <class Instance, class Target>
  ScopeId open_instance(const Instance& instance, const Target& target, ScopeId parent) {
    const ScopeId scope =
        scene_.scopes.open(parent, text_or_empty(instance.sid()), text_or_empty(target.id()),
                           {.kind = Meaning::Kind::model, .index = scene_.models.size()});
    declare_all(instance.newparam(), scope);
    if constexpr (requires { instance.bind(); }) {
      for (const auto& bind : instance.bind()) scene_.scopes.declare(bind.symbol(), meaning_of(bind, scope));
    }
    return scope;
  }

  /// Inner instances close first, so the outermost `<setparam>` holds.
  template <class Instance>
  void close_instance(const Instance& instance, ScopeId scope) {
    scene_.scopes.close(scope);
    for (const auto& setting : instance.setparam()) {
      if (scene_.scopes.redefine(setting.ref(), scope, meaning_of(setting, scope))) continue;
      context_.tolerate(codes::unresolved_parameter, setting,
                        quote(setting.ref()) + " names no parameter; the setting is ignored");
    }
  }

  void add_scene(const collada::instance_kinematics_scene_type& instance) {
    const auto* target = context_.follow<collada::kinematics_scene_type>(instance.url(), instance);
    if (!target) return;
    const ScopeId scope = open_instance(instance, *target, no_scope);
    scene_.instances.push_back({&instance, scope});
    const Convention convention = context_.convention_in(*target, context_.whole);
    for (const auto& model : target->instance_kinematics_model()) add_model(model, scope, convention);
    for (const auto& system : target->instance_articulated_system()) add_system(system, scope, convention);
    close_instance(instance, scope);
  }

  void add_system(const collada::instance_articulated_system_type& instance, ScopeId parent,
                  const Convention& outer) {
    const auto* system = context_.follow<collada::articulated_system_type>(instance.url(), instance);
    if (!system || too_large()) return;
    if (systems_.size() == max_nested_systems ||
        std::find(systems_.begin(), systems_.end(), system) != systems_.end()) {
      return context_.missing(
          codes::instance_cycle, instance,
          fmt::format("the articulated system {} contains itself, or is nested more than {} deep",
                      quote(instance.url()), max_nested_systems));
    }
    systems_.push_back(system);
    const ScopeId scope = open_instance(instance, *system, parent);
    const Convention convention = context_.convention_in(*system, outer);
    if (system->motion()) add_system(system->motion()->instance_articulated_system(), scope, convention);
    if (system->kinematics()) {
      for (const auto& model : system->kinematics()->instance_kinematics_model())
        add_model(model, scope, convention);
      for (const auto& info : system->kinematics()->technique_common().axis_info())
        add_axis_info(info, scope);
    }
    close_instance(instance, scope);
    systems_.pop_back();
  }

  void add_axis_info(const collada::kinematics_axis_info_type& info, ScopeId parent) {
    const ScopeId scope =
        scene_.scopes.open(parent, text_or_empty(info.sid()), {},
                           {.kind = Meaning::Kind::reference, .path = info.axis(), .scope = parent});
    declare_all(info.newparam(), scope);
    scene_.scopes.close(scope);
    scene_.axis_infos.push_back({&info, scope});
    add_formulas(info, scope, info.axis());
  }

  template <class Owner>
  void add_formulas(const Owner& owner, ScopeId scope, std::string_view axis) {
    for (const auto& formula : owner.formula()) scene_.formulas.push_back({&formula, nullptr, scope, axis});
    for (const auto& instance : owner.instance_formula()) {
      const auto* formula = context_.follow<collada::formula_type>(text_or_empty(instance.url()), instance);
      if (formula) scene_.formulas.push_back({formula, &instance, scope, axis});
    }
  }

  void add_joint(const collada::joint_type& joint, const collada::instance_joint_type* instance,
                 std::size_t model) {
    const std::size_t index = scene_.joints.size();
    const std::string_view id = text_or_empty(joint.id());
    const std::string_view sid =
        first_not_empty({instance ? text_or_empty(instance->sid()) : "", text_or_empty(joint.sid())});
    const std::string_view name = first_not_empty(
        {instance ? text_or_empty(instance->name()) : "", text_or_empty(joint.name()), sid, id, "joint"});
    const ScopeId scope = scene_.scopes.open(scene_.models[model].scope, first_not_empty({sid, id}), id,
                                             {.kind = Meaning::Kind::joint, .index = index});
    const std::size_t first_axis = scene_.axes.size();
    const Conversion conversion(context_.whole,
                                context_.convention_in(joint, scene_.models[model].convention));
    for (const xs::content_order& child : children_in_order(joint)) {
      const bool revolute = child.id == collada::joint_type::revolute_id;
      if (!revolute && child.id != collada::joint_type::prismatic_id) continue;
      const collada::axis_constraint_type& axis =
          revolute ? joint.revolute()[child.index] : joint.prismatic()[child.index];
      const Meaning meaning{.kind = Meaning::Kind::axis, .index = scene_.axes.size()};
      scene_.scopes.declare(text_or_empty(axis.sid()), meaning);
      if (axis.axis().sid()) scene_.scopes.declare(*axis.axis().sid(), meaning);
      scene_.axes.push_back({&axis, revolute, index, conversion});
    }
    scene_.scopes.close(scope);
    scene_.joints.push_back({&joint, name, model, first_axis, scene_.axes.size() - first_axis});
  }

  /// An attachment without transforms breaks the schema, but clearly means the identity. To keep going is to
  /// use the links as the repair left them.
  void report_damage(const collada::link_type& root) {
    for (const Diagnostic& finding : context_.lookup.damage(root)) {
      if (finding.code != codes::missing_element.name)
        context_.adopt(std::span(&finding, 1), "a neutral value is used");
    }
  }

  void add_model(const collada::instance_kinematics_model_type& instance, ScopeId parent,
                 const Convention& outer) {
    const auto* model = context_.follow<collada::kinematics_model_type>(instance.url(), instance);
    if (!model || too_large()) return;

    const collada::kinematics_model_technique_type& content = model->technique_common();
    if (content.link().empty())
      return context_.missing(codes::no_kinematics, *model, "the kinematics model has no link");
    const ScopeId scope = open_instance(instance, *model, parent);
    const std::size_t index = scene_.models.size();
    scene_.models.push_back({model, scope, context_.convention_in(*model, outer)});
    declare_all(content.newparam(), scope);
    for (const auto& link : content.link()) report_damage(link);
    for (const auto& joint : content.joint()) {
      if (context_.intact(joint)) add_joint(joint, nullptr, index);
    }
    for (const auto& used : content.instance_joint()) {
      const auto* joint = context_.follow<collada::joint_type>(used.url(), used);
      if (joint && context_.intact(*joint)) add_joint(*joint, &used, index);
    }
    add_formulas(content, scope, {});
    xml::for_each_element(context_.lookup.element_of(content),
                          [&](const xml::Element& element) { links_ += element.is("link") ? 1 : 0; });
    close_instance(instance, scope);
  }

  LoadContext& context_;
  KinematicsScene scene_;
  std::vector<const collada::articulated_system_type*> systems_;  ///< Those being expanded.
  std::size_t links_ = 0;
};

}  // namespace

std::optional<std::size_t> KinematicsScene::axis_of(const Meaning& meaning) const {
  if (meaning.kind == Meaning::Kind::axis) return meaning.index;
  if (meaning.kind != Meaning::Kind::joint || joints[meaning.index].axes == 0) return std::nullopt;
  return joints[meaning.index].first_axis;
}

std::optional<KinematicsScene> expand_kinematics(LoadContext& context) {
  return SceneExpander(context).run();
}

}  // namespace daekit
