#include "pipeline/collada_output.hpp"

#include <fmt/format.h>

#include <daekit/mapping/export.hpp>

#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/solving.hpp"
#include "document/write.hpp"
#include "formats/robots/chain_length.hpp"
#include "linkage/internal/dofs.hpp"
#include "linkage/internal/source_element.hpp"
#include "mapping/export/export.hpp"
#include "mapping/export/kinematics.hpp"
#include "mapping/export/overflow.hpp"
#include "pipeline/collada_materials.hpp"
#include "scene/nodes.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

using exporting::Dialect;

/// A node cannot follow both a clip and the axis that it is bound to. Nothing after an error.
std::optional<Scene> fit_for_kinematics(Scene scene, Reporter& reporter) {
  const Linkage& linkage = scene.linkage;
  const auto is_jointed = [&](LinkId link) {
    return linkage.parent_joint(link) && !is_fixed(linkage, linkage.parent_joint(link));
  };
  std::size_t channels = 0;
  for (Clip& clip : scene.clips)
    channels += std::erase_if(clip.channels, [&](const Channel& channel) {
      return channel.what != Animated::weights && is_jointed(channel.link);
    });
  std::erase_if(scene.clips, [](const Clip& clip) { return clip.channels.empty(); });
  if (channels > 0) {
    reporter.add(codes::not_in_format, Location{},
                 "a file with kinematics cannot hold " + counted(channels, "channel") + " on joints",
                 "Leave out --kinematics to keep them.");
  }
  if (longest_chain(linkage, ChainUnit::axes) > exporting::most_nested_links) {
    reporter.add(
        codes::output_too_large, Location{},
        fmt::format("kinematics cannot hold a chain of more than {} axes", exporting::most_nested_links),
        "Leave out --kinematics.");
    return std::nullopt;
  }
  return scene;
}

Dialect dialect_for(const Linkage& linkage, const ConvertOptions& options) {
  if (options.kinematics) return Dialect::kinematics;
  const bool was_1_5 = linkage.source_element && linkage.source_element->is_1_5;
  const bool is_1_5 =
      options.collada == ColladaVersion::automatic ? was_1_5 : options.collada == ColladaVersion::v1_5;
  return is_1_5 ? Dialect::v1_5 : Dialect::v1_4;
}

}  // namespace

FileSet collada_files(const Scene& scene, Destination destination, const ConvertOptions& options,
                      const Context& context, Reporter& reporter) {
  if (options.kinematics && options.collada == ColladaVersion::v1_4) {
    reporter.add(codes::invalid_request, Location{}, "COLLADA 1.4.1 has no kinematics",
                 "Leave out --kinematics or --collada 1.4.");
    return {};
  }
  const Linkage& linkage = scene.linkage;
  const Dialect dialect = dialect_for(linkage, options);
  std::optional<Scene> fitted;
  if (dialect == Dialect::kinematics) {
    fitted = fit_for_kinematics(scene, reporter);
    if (!fitted) return {};
  }
  Output output(destination.path, {destination.path, {}, false}, context, reporter);
  if (std::optional<Scene> baked =
          with_collada_materials(fitted ? *fitted : scene, dialect == Dialect::v1_4, output))
    fitted = std::move(baked);
  if (scene.from_kinematics && !options.kinematics) {
    reporter.add(codes::left_out, Location{},
                 "the input's kinematics are left out; the joints are kept as MSim extras, which other "
                 "programs ignore",
                 "Add --kinematics to write them too.");
  }
  const std::optional<Document> document =
      exporting::export_scene(fitted ? *fitted : scene, dialect, reporter);
  if (!document) return {};
  destination.replaces_for_attached = false;
  destination.is_marked = true;
  return files_of(*document, destination, {.version = options.collada}, context, reporter,
                  exporting::refuse_overflow);
}

Document export_linkage(const Scene& scene, LinkId root) {
  if (root &&
      (!scene.nodes.empty() || !scene.clips.empty() || !scene.cameras.empty() || !scene.lights.empty()))
    throw std::invalid_argument("daekit::export_linkage: a root takes a linkage, and no scene");
  check_scene(scene);
  const Context context;
  Reporter unheard;
  Output output({}, {{}, {}, false}, context, unheard);
  const std::optional<Scene> baked = with_collada_materials(scene, false, output);
  return exporting::export_plainly(baked ? *baked : scene, root);
}

}  // namespace daekit
