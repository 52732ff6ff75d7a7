#include <fmt/format.h>

#include <daekit/linkage/poses.hpp>
#include <daekit/mapping/load.hpp>

#include "diagnostics/codes/kinematics.hpp"
#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/rules.hpp"
#include "document/document_state.hpp"
#include "linkage/internal/overflow.hpp"
#include "mapping/import/behaviours.hpp"
#include "mapping/import/common/extras.hpp"
#include "mapping/import/common/source_elements.hpp"
#include "mapping/import/common/transforms.hpp"
#include "mapping/import/kinematics/import.hpp"
#include "mapping/import/motion.hpp"
#include "mapping/import/nodes/import.hpp"
#include "mapping/import/nodes/root.hpp"
#include "mapping/import/physics/bodies.hpp"
#include "mapping/import/physics/import.hpp"
#include "mapping/import/rig/rig.hpp"
#include "posing/open_loops.hpp"
#include "scene/borrowed_clips.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

UpAxis up_axis_of(const Convention& convention) {
  return convention.up_axis == 'X' ? UpAxis::x : convention.up_axis == 'Z' ? UpAxis::z : UpAxis::y;
}

double document_meter(LoadContext& context) {
  const auto& unit = context.lookup.root().asset().unit();
  if (!context.intact(context.lookup.root().asset()) || !unit) return 1;
  const double meter = unit->meter();
  if (meter > 0 && std::isfinite(meter)) return meter;
  context.warn(codes::invalid_unit, *unit,
               fmt::format("a unit cannot be {} m long; it is taken as 1 m", meter));
  return 1;
}

/// It holds whichever scene is loaded.
ColourSpace document_colours(const LoadContext& context) {
  if (context.options.colours != ColourSpace::unspecified) return context.options.colours;
  const auto* visual = nodes::scene_around(context.lookup, context.lookup.root());
  const MsimExtra* extra = visual ? find_extra_named(context.lookup, *visual, "msim_linkage") : nullptr;
  const std::string_view name = extra ? trim(extra->element->attribute("colours")) : "";
  if (name == "srgb") return ColourSpace::srgb;
  return name == "linear" ? ColourSpace::linear : ColourSpace::unspecified;
}

bool has_morphs(const collada::COLLADA& root) {
  const auto is_morph = [](const collada::controller_type& controller) {
    return controller.morph().present();
  };
  return std::any_of(root.library_controllers().begin(), root.library_controllers().end(),
                     [&](const auto& library) {
                       return std::any_of(library.controller().begin(), library.controller().end(), is_morph);
                     });
}

bool has_nodes(const collada::COLLADA& root) {
  const auto is_filled = [](const collada::visual_scene_type& scene) { return !scene.node().empty(); };
  return std::any_of(
      root.library_visual_scenes().begin(), root.library_visual_scenes().end(), [&](const auto& library) {
        return std::any_of(library.visual_scene().begin(), library.visual_scene().end(), is_filled);
      });
}

bool chooses_kinematics(const LoadContext& context) {
  if (context.options.from != LoadFrom::automatic) return context.options.from == LoadFrom::kinematics;
  const std::span<const MsimExtra> extras = context.lookup.msim_extras();
  return context.options.root.empty() && !nodes::picked_by_manifest(context) &&
         instances_kinematics_scene(context.lookup.root()) &&
         std::none_of(extras.begin(), extras.end(), [](const MsimExtra& extra) { return extra.declared; });
}

void warn_of_open_loops(LoadContext& context, const Linkage& linkage, const xs::type& place) {
  if (context.failed()) return;
  if (const std::string open = describe_open_loops(linkage); !open.empty())
    context.warn(codes::open_loop, place, open);
}

void load_kinematics(LoadContext& context, WidgetLoader& widgets, Linkage& linkage) {
  const collada::COLLADA& root = context.lookup.root();
  if (!context.options.root.empty()) {
    context.fail(codes::invalid_root, root, "a root chooses part of a visual scene, and none of kinematics");
  } else if (!instances_kinematics_scene(root)) {
    context.reporter.add(codes::no_scene, context.lookup.element_of(root),
                         "the document instances no kinematics scene",
                         "Load its visual scene: --from scene.");
  } else {
    import_kinematics(context, widgets, linkage);
    warn_of_open_loops(context, linkage, root.scene()->instance_kinematics_scene().front());
  }
}

void load_physics(LoadContext& context, WidgetLoader& widgets, Linkage& linkage) {
  const collada::COLLADA& root = context.lookup.root();
  if (!context.options.root.empty()) {
    context.fail(codes::invalid_root, root, "a root chooses part of a visual scene, and none of physics");
  } else if (!instances_physics_scene(root)) {
    context.fail(codes::no_physics, root, "the document instances no physics scene");
  } else {
    import_physics(context, widgets, linkage);
    warn_of_open_loops(context, linkage, root.scene()->instance_physics_scene().front());
  }
}

/// A visual scene can do without its physics.
void load_visual_scene(LoadContext& context, WidgetLoader& widgets, Linkage& linkage) {
  nodes::import_scene(context, widgets, linkage);
  if (context.failed() || !context.places->has_physics) return;
  context.forgives = true;
  read_physics(context, widgets, world_poses(linkage), linkage, false);
  context.forgives = false;
}

void note_what_is_left_out(LoadContext& context, const Scene& scene) {
  if (context.failed()) return;
  const collada::COLLADA& root = context.lookup.root();
  if (!context.places->for_scene) {
    for (const auto& library : root.library_animations())
      context.leave_out("animations", library.animation().size());
  }
  std::size_t cameras = 0;
  std::size_t lights = 0;
  for (const auto& library : root.library_cameras()) cameras += library.camera().size();
  for (const auto& library : root.library_lights()) lights += library.light().size();
  context.leave_out("cameras", cameras - std::min(cameras, scene.cameras.size()));
  context.leave_out("lights", lights - std::min(lights, scene.lights.size()));
  for (const auto& library : root.library_force_fields()) {
    context.leave_out("force fields", library.force_field().size());
  }
  if (!scene.from_kinematics) {
    for (const auto& library : root.library_kinematics_models()) {
      context.leave_out("kinematics models", library.kinematics_model().size());
    }
  }
  if (!context.places->has_physics) {
    for (const auto& library : root.library_physics_models()) {
      context.leave_out("physics models", library.physics_model().size());
    }
  }
  if (context.places->for_scene) leave_out_other_extras(context);
  context.note_omissions();
}

void refuse_overflow(LoadContext& context, const Linkage& linkage) {
  const LinkId link = context.failed() ? LinkId() : find_overflow(linkage);
  if (!link) return;
  const xs::type* element =
      link.index < context.link_elements.size() ? context.link_elements[link.index] : nullptr;
  context.fail(codes::not_finite, element ? *element : context.lookup.root(),
               "the numbers that place the link " + quote(linkage.name(link)) + " overflow");
}

/// The visual scene, unless a link stands for that or only a part of it is loaded, and the version.
SourceElementPtr source_of_whole(const LoadContext& context, const Document& document) {
  const collada::visual_scene_type* visual =
      context.options.root.empty() ? nodes::scene_around(context.lookup, document.root()) : nullptr;
  const bool is_link = !context.link_elements.empty() && context.link_elements.front() == visual;
  const SourceElementPtr scene =
      visual && !is_link ? read_source_element(context.lookup.element_of(*visual)) : nullptr;
  auto source = std::make_shared<SourceElement>(scene ? *scene : SourceElement());
  source->is_1_5 = document.source_version().starts_with("1.5");
  return source;
}

/// What every load does once its links are built.
void finish(LoadContext& context, Scene& scene) {
  if (!context.failed()) rig::complete_scene(context, *context.places, scene);
  if (!context.failed()) keep_behaviours(context, scene.linkage);
  refuse_overflow(context, scene.linkage);
  note_what_is_left_out(context, scene);
  context.call.reach(Stage::mapping, 1, 1);
}

struct TracedScene {
  Scene scene;
  std::vector<const xs::type*> link_elements;
};

Result<TracedScene> load_whole(const Document& document, const LoadOptions& options, const ReadOptions& read,
                               bool for_scene, const NodeFinder* character = nullptr) {
  Reporter reporter;
  LoadContext context(document, options, read, reporter);
  Places places{for_scene, for_scene && !document.root().library_animations().empty(),
                instances_physics_scene(document.root()), has_morphs(document.root())};
  places.character = character;
  context.places = &places;
  WidgetLoader widgets(context);
  Scene scene;
  Linkage& linkage = scene.linkage;
  linkage.meter = document_meter(context);
  linkage.up_axis = up_axis_of(context.whole);
  linkage.colours = document_colours(context);
  scene.from_kinematics = chooses_kinematics(context);
  if (scene.from_kinematics) {
    load_kinematics(context, widgets, linkage);
  } else if (options.from == LoadFrom::physics) {
    load_physics(context, widgets, linkage);
  } else if (!character || has_nodes(document.root())) {
    load_visual_scene(context, widgets, linkage);
  }
  finish(context, scene);
  if (!context.failed()) linkage.source_element = source_of_whole(context, document);
  context.link_elements.resize(linkage.links().size());
  return reporter.result(TracedScene{std::move(scene), std::move(context.link_elements)});
}

/// `pick` takes the wanted part of the result.
template <class Pick>
auto load_part(const Document& document, const LoadOptions& options, const ReadOptions& read, bool for_scene,
               Pick pick) {
  Result<TracedScene> loaded = unless_cancelled(
      state_of(document).origin.name, [&] { return load_whole(document, options, read, for_scene); });
  auto part = loaded ? std::optional(pick(*loaded)) : std::nullopt;
  return Result<typename decltype(part)::value_type>(std::move(part), std::move(loaded).diagnostics());
}

Result<void> grow(Linkage& linkage, LinkId link, const Document& document, const LoadOptions& options,
                  const ReadOptions& read) {
  Reporter reporter;
  LoadContext context(document, options, read, reporter);
  const double meter = document_meter(context);
  const UpAxis up_axis = up_axis_of(context.whole);
  if (std::abs(meter / linkage.meter - 1) > rounding_tolerance || up_axis != linkage.up_axis) {
    context.warn(codes::nested_asset, document.root().asset(),
                 fmt::format("the document has a unit of {} m and {}, but the linkage has {} m and {}; its "
                             "numbers are taken as they are",
                             meter, to_string(up_axis), linkage.meter, to_string(linkage.up_axis)));
  }
  Places places{.has_morphs = has_morphs(document.root()), .world = link};
  context.places = &places;
  WidgetLoader widgets(context);
  Scene grown{linkage};
  nodes::import_scene(context, widgets, grown.linkage, link);
  finish(context, grown);
  if (!context.failed()) linkage = std::move(grown.linkage);
  return Result<void>(reporter.take());
}

}  // namespace

Result<Scene> load_scene(const Document& document, const LoadOptions& options, const ReadOptions& read) {
  return load_part(document, options, read, true,
                   [](TracedScene& loaded) { return std::move(loaded.scene); });
}

Result<Scene> load_motion(const Document& document, const Scene& character, const LoadOptions& options,
                          const ReadOptions& read) {
  const NodeFinder finder(character);
  Result<TracedScene> loaded = load_whole(document, options, read, true, &finder);
  return {loaded ? std::optional(std::move(loaded->scene)) : std::nullopt, loaded.diagnostics()};
}

Result<TracedLinkage> load_traced(const Document& document, const LoadOptions& options,
                                  const ReadOptions& read) {
  return load_part(document, options, read, false, [](TracedScene& loaded) {
    return TracedLinkage{std::move(loaded.scene.linkage), std::move(loaded.link_elements)};
  });
}

Result<Linkage> load_linkage(const Document& document, const LoadOptions& options, const ReadOptions& read) {
  return load_part(document, options, read, false,
                   [](TracedScene& loaded) { return std::move(loaded.scene.linkage); });
}

Result<void> load_onto(Linkage& linkage, LinkId link, const Document& document, const LoadOptions& options,
                       const ReadOptions& read) {
  if (link.index >= linkage.links().size()) throw std::out_of_range("daekit::load_onto: no such link");
  if (options.from == LoadFrom::kinematics || options.from == LoadFrom::physics) {
    throw std::invalid_argument("daekit::load_onto: only a visual scene can be loaded onto a link");
  }
  return unless_cancelled(state_of(document).origin.name,
                          [&] { return grow(linkage, link, document, options, read); });
}

}  // namespace daekit
