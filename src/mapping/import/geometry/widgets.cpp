#include "mapping/import/geometry/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <unordered_map>
#include <utility>

#include "diagnostics/codes/rules.hpp"
#include "mapping/import/common/extras.hpp"
#include "mapping/import/geometry/build_mesh.hpp"
#include "mapping/import/geometry/controllers.hpp"
#include "mapping/import/geometry/materials.hpp"
#include "mapping/import/geometry/read_mesh.hpp"
#include "mapping/import/geometry/sources.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// Below this many corners, a thread costs more than it saves.
constexpr std::size_t corners_worth_a_thread = 50'000;

bool instances_geometry(const collada::node_type& node) {
  return !node.instance_geometry().empty() || !node.instance_controller().empty();
}

/// The set that `bind_vertex_input` gives an effect's texture coordinates, if it is offered; else the first.
std::uint64_t bound_texcoord_set(const collada::instance_material_type& binding, std::string_view texcoord,
                                 const std::vector<std::uint64_t>& offered) {
  for (const auto& input : binding.bind_vertex_input()) {
    if (std::string_view(input.semantic()) != texcoord || !input.input_set()) continue;
    if (std::find(offered.begin(), offered.end(), +*input.input_set()) != offered.end())
      return +*input.input_set();
  }
  return offered.front();
}

/// The sets that a material's textures read, in the order of first use. Notes each texture's place among
/// them.
std::vector<std::uint64_t> assign_texcoords(const LoadedMaterial& loaded,
                                            const collada::instance_material_type& binding,
                                            const std::vector<std::uint64_t>& offered, MaterialUse& use) {
  std::vector<std::uint64_t> used;
  for (std::size_t role = 0; role < texture_roles.size() && !offered.empty(); ++role) {
    if (!(*loaded.material.*texture_roles[role].texture)) continue;
    const std::uint64_t set = bound_texcoord_set(binding, loaded.texcoords[role], offered);
    use.sets[role] = static_cast<std::size_t>(std::find(used.begin(), used.end(), set) - used.begin());
    if (use.sets[role] == used.size()) used.push_back(set);
  }
  return used;
}

/// A widget, and the elements whose units and up axes may differ from its node's.
struct ReadWidget {
  NodeWidget drawn;
  const xml::Element* instanced;  ///< A controller, in whose frame `link_from_mesh` is, or the geometry.
  const xml::Element* geometry;
};

}  // namespace

struct WidgetLoader::State {
  struct MeshJob {
    const collada::geometry_type* geometry = nullptr;
    std::optional<MeshPlan> plan;
    std::size_t corners = 0;
    bool double_sided = false;
    bool queued = false;
    BuiltMesh built;
  };

  /// A widget that waits for its mesh.
  struct PendingWidget {
    std::vector<ReadWidget>* owner;
    MeshJob* job;
    const xs::type* instanced;
    Control control;
    Widget widget;
    std::unordered_map<std::string_view, std::shared_ptr<const Material>> materials;  ///< By slot.
  };

  explicit State(LoadContext& load) : context(load), materials(load), chains(load) {}

  void add_node(const collada::node_type& node, std::vector<ReadWidget>& owner) {
    for (const auto& instance : node.instance_controller()) {
      if (const auto* controller = context.follow<collada::controller_type>(instance.url(), instance)) {
        add_instance(instance, controller, {&instance, controller, chains.of(*controller)}, owner);
      }
    }
    for (const auto& instance : node.instance_geometry()) {
      const auto* geometry = context.follow<collada::geometry_type>(instance.url(), instance);
      add_instance(instance, geometry, {.chain = {geometry}}, owner);
    }
  }

  template <class Instance>
  void add_instance(const Instance& instance, const xs::type* instanced, const Control& control,
                    std::vector<ReadWidget>& owner) {
    const ControllerChain& base = control.chain;
    if (!context.intact(instance) || !base.geometry) return;
    PendingWidget added{&owner, &job_for(*base.geometry, {}), instanced, control};
    if (!added.job->plan) return;
    added.widget.name = added.job->plan->name;
    if (instance.sid()) added.widget.name = *instance.sid();
    if (instance.name() && !instance.name()->empty()) added.widget.name = *instance.name();
    added.widget.link_from_mesh = base.bind_shape;
    WidgetSpec spec = widget_spec(context, instance);
    added.widget.properties = std::move(spec.properties);
    if (spec.morph && base.morphs.empty() && chains.of(*spec.morph).geometry == base.geometry) {
      added.control.chain.morphs = {&*spec.morph->morph()};
    } else if (spec.morph) {
      context.missing(codes::msim_invalid_value, instance,
                      "the widget's morph must be its only one, and have its geometry for the base",
                      "it is ignored");
    } else if (const auto* keys = base.morphs.empty() ? chains.shape_keys_of(*base.geometry) : nullptr) {
      added.control.chain.morphs = {keys};
    }
    bind_materials(instance, instance.bind_material() ? &*instance.bind_material() : nullptr, added);
    pending.push_back(std::move(added));
  }

  /// Switches the widget to another mesh if a texture asks for coordinates that its mesh does not hold.
  void bind_materials(const xs::type& instance, const collada::bind_material_type* bound,
                      PendingWidget& widget) {
    std::unordered_map<std::string_view, const collada::instance_material_type*> bindings;
    if (bound) {
      for (const auto& binding : bound->technique_common().instance_material()) {
        bindings.emplace(binding.symbol(), &binding);
      }
    }
    const auto& primitives = widget.job->plan->primitives;
    const bool names_no_symbol =
        std::ranges::all_of(primitives, [](const PrimitivePlan& each) { return each.slot.empty(); });
    if (names_no_symbol && bindings.size() == 1) bindings.emplace("", bindings.begin()->second);
    TexcoordChoice choice;
    for (const PrimitivePlan& primitive : primitives) {
      const auto found = bindings.find(primitive.slot);
      if (found == bindings.end()) {
        if (primitive.slot.empty()) continue;
        context.warn(
            codes::unbound_material, instance,
            "the material symbol " + quote(primitive.slot) + " is not bound; a default material is used");
        continue;
      }
      const collada::instance_material_type& binding = *found->second;
      const auto* element = follow_optional<collada::material_type>(context, binding.target(), binding,
                                                                    "a default material is used");
      if (!element) continue;
      if (widget.materials.contains(primitive.slot)) continue;
      const LoadedMaterial& loaded = materials.load(*element);
      MaterialUse use{.double_sided = widget.job->double_sided,
                      .has_vertex_colours = primitive.sources[colour_attribute].element != nullptr};
      std::vector<std::uint64_t> used = assign_texcoords(loaded, binding, primitive.texcoord_sets, use);
      widget.materials.emplace(primitive.slot, materials.adapt(loaded, use));
      if (!std::equal(used.begin(), used.end(), primitive.texcoord_sets.begin()))
        choice.emplace(primitive.slot, std::move(used));
    }
    if (!choice.empty()) widget.job = &job_for(*widget.job->geometry, choice);
  }

  MeshJob& job_for(const collada::geometry_type& geometry, const TexcoordChoice& choice) {
    const auto [entry, is_new] = jobs.try_emplace({&geometry, choice});
    MeshJob& job = entry->second;
    if (!is_new) return job;

    job.geometry = &geometry;
    job.plan = plan_mesh(context, geometry, choice);
    if (!job.plan) return job;
    job.double_sided = marked_double_sided(context.lookup, geometry);
    for (const PrimitivePlan& primitive : job.plan->primitives) job.corners += primitive.corners;
    return job;
  }

  /// A mesh that holds most of the work gets all threads; the others share them, the largest first.
  void build_meshes(std::vector<MeshJob*> queue) const {
    std::stable_sort(queue.begin(), queue.end(),
                     [](MeshJob* a, MeshJob* b) { return a->corners > b->corners; });
    std::size_t corners = 0;
    for (const MeshJob* job : queue) corners += job->corners;
    std::atomic<std::size_t> built = 0;
    const auto build = [&, total = corners](MeshJob& job, unsigned threads) {
      job.built = build_mesh(*job.plan, threads);
      context.call.reach(Stage::mapping, built += job.corners, total + 1);
    };
    std::span<MeshJob*> rest = queue;
    while (!rest.empty() && rest[0]->corners > std::max(corners / 4 * 3, 4 * corners_worth_a_thread)) {
      build(*rest[0], context.call.threads);
      corners -= rest[0]->corners;
      rest = rest.subspan(1);
    }
    parallel_for(rest.size(), corners > corners_worth_a_thread ? context.call.threads : 1,
                 [&](std::size_t k) { build(*rest[k], 1); });
  }

  void report_faults(const MeshJob& job) {
    for (const IndexFault& fault : job.built.index_faults) {
      const xml::Element& place = fault.primitive->place_of_indices();
      std::string message =
          fmt::format("index {} is past the end of the {} {}", fault.index,
                      fault.primitive->sources[fault.attribute].count, plural_of(fault.attribute));
      if (fault.attribute == position_attribute) {
        context.missing(codes::index_range, place, std::move(message), "these faces are left out");
      } else {
        context.tolerate(codes::index_range, place, message + "; such corners get none");
      }
    }
    if (job.built.not_finite > 0) {
      context.warn(
          codes::not_finite, *job.geometry,
          fmt::format("faces with a position that is not finite are left out: {}", job.built.not_finite));
    }
  }

  void finish_pending() {
    std::vector<MeshJob*> queue;
    for (const PendingWidget& waiting : pending) {
      if (!std::exchange(waiting.job->queued, true)) queue.push_back(waiting.job);
    }
    build_meshes(queue);
    for (const MeshJob* job : queue) report_faults(*job);
    for (PendingWidget& waiting : pending) {
      waiting.widget.mesh = waiting.job->built.mesh;
      for (const MeshPart& part : waiting.widget.mesh->parts) {
        const auto found = waiting.materials.find(part.slot);
        waiting.widget.materials.push_back(found == waiting.materials.end() ? default_material()
                                                                            : found->second);
      }
      waiting.owner->push_back({{std::move(waiting.widget), waiting.control},
                                &context.lookup.element_of(*waiting.instanced),
                                &context.lookup.element_of(*waiting.job->geometry)});
    }
    pending.clear();
  }

  LoadContext& context;
  MaterialLoader materials;
  ControllerChains chains;
  std::unordered_map<const collada::node_type*, std::vector<ReadWidget>> widgets;
  std::map<std::pair<const collada::geometry_type*, TexcoordChoice>, MeshJob> jobs;
  std::vector<PendingWidget> pending;
};

WidgetLoader::WidgetLoader(LoadContext& context) : state_(std::make_unique<State>(context)) {}
WidgetLoader::~WidgetLoader() = default;

void WidgetLoader::prepare(std::span<const collada::node_type* const> nodes) {
  if (!state_->context.options.geometry) return;
  for (const collada::node_type* node : nodes) {
    if (!instances_geometry(*node)) continue;
    const auto [entry, is_new] = state_->widgets.try_emplace(node);
    if (is_new) state_->add_node(*node, entry->second);
  }
  state_->finish_pending();
}

std::shared_ptr<const Mesh> WidgetLoader::mesh_of(const collada::geometry_type& geometry) {
  State::MeshJob& job = state_->job_for(geometry, {});
  if (job.plan && !std::exchange(job.queued, true)) {
    job.built = build_mesh(*job.plan, state_->context.call.threads);
    state_->report_faults(job);
  }
  return job.built.mesh;
}

std::vector<NodeWidget> WidgetLoader::widgets_of(const collada::node_type& node,
                                                 const Convention& convention) {
  LoadContext& context = state_->context;
  std::vector<NodeWidget> widgets;
  if (!context.options.geometry || !instances_geometry(node)) return widgets;
  if (!state_->widgets.contains(&node)) prepare(std::array{&node});
  const Convention of_node = context.convention_in(node, convention);
  for (const ReadWidget& loaded : state_->widgets.at(&node)) {
    const Convention of_instanced = context.conventions.inside(*loaded.instanced, of_node);
    const Convention of_geometry = context.conventions.inside(*loaded.geometry, of_instanced);
    widgets.emplace_back(loaded.drawn)
        .widget.link_from_mesh.prerotate(Conversion(convention, of_instanced).linear())
        .rotate(Conversion(of_instanced, of_geometry).linear());
  }
  return widgets;
}

}  // namespace daekit
