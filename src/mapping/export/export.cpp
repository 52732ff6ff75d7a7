#include "mapping/export/export.hpp"

#include "diagnostics/codes/formats.hpp"
#include "document/document_state.hpp"
#include "mapping/common/foreign_extra.hpp"
#include "mapping/export/kinematics.hpp"
#include "mapping/export/nodes.hpp"
#include "mapping/export/rig.hpp"
#include "scene/baked_clips.hpp"
#include "scene/chained_bones.hpp"
#include "scene/deform.hpp"
#include "scene/joint_motion.hpp"
#include "scene/nodes.hpp"
#include "scene/source_elements.hpp"
#include "support/text.hpp"

namespace daekit::exporting {
namespace {

void write_units(const Linkage& linkage, collada::asset_type& asset) {
  constexpr std::pair<double, const char*> names[] = {
      {1, "meter"}, {0.01, "centimeter"}, {0.001, "millimeter"}, {0.0254, "inch"}, {0.3048, "foot"}};
  collada::asset_unit unit;
  unit.meter(linkage.meter);
  unit.name("unit");
  for (const auto& [meter, name] : names) {
    if (linkage.meter == meter) unit.name(name);
  }
  asset.unit(unit);
  asset.up_axis(std::string(to_string(linkage.up_axis)));
}

Document document_of(const Scene& scene, LinkId root, Dialect dialect) {
  Document document;
  const bool with_kinematics = dialect == Dialect::kinematics;
  ExportContext context{document, document.edit(),
                        Ids(scene, with_kinematics ? kinematics_ids : std::span<const std::string_view>()),
                        dialect == Dialect::v1_4};
  if (context.is_1_4) Document::State::of(document).source_version = "1.4.1";
  write_units(scene.linkage, context.root.asset());
  if (root || !scene.linkage.links().empty()) add_scene(context, scene, root, with_kinematics);
  return document;
}

/// Each instance of a node gets a copy of its extras.
bool has_room_for_extras(const Scene& scene, Reporter& reporter) {
  constexpr std::size_t most_bytes = 1'000'000'000;
  constexpr std::size_t bytes_of_a_technique = 500;
  std::size_t bytes = 0;
  for_each_source_element(scene, [&](const SourceElement& source) {
    for (std::size_t k = 0; bytes <= most_bytes && k < source.extras.size(); ++k) {
      for (const Technique& technique : source.extras[k]->element.technique())
        bytes += bytes_of_a_technique + technique.content().size();
    }
  });
  if (bytes > most_bytes)
    reporter.add(codes::output_too_large, Location{},
                 "with a copy for each instance, the foreign extras take more than 1 GB");
  return bytes <= most_bytes;
}

bool bake_for_readers(Scene& scene, Reporter& reporter) {
  const std::optional<std::size_t> sampled = bake_clips(scene);
  if (!sampled) {
    reporter.add(codes::output_too_large, Location{}, "the clips move too wildly to be sampled",
                 "--collada 1.5 keeps the curves.");
  } else if (*sampled > 0) {
    reporter.add(codes::clip_sampled, Location{},
                 "the motion of " + counted(*sampled, "node") + " is sampled as matrices");
  }
  return sampled.has_value();
}

void note_morphs(const Scene& scene, Reporter& reporter) {
  if (const std::size_t morphs = count_deformers(scene).morphs; morphs > 0) {
    reporter.add(Severity::note, codes::not_in_format, Location{},
                 "in COLLADA 1.4.1, other programs show only the base of " + counted(morphs, "morph"),
                 "daekit reads all. --collada 1.5 writes the usual form, which assimp and three.js refuse.");
  }
}

/// The scene with all motion on its nodes. Nothing after an error.
std::optional<Scene> with_exported_nodes(const Scene& scene, Dialect dialect, Reporter& reporter) {
  std::optional<Scene> prepared = with_moving_nodes(scene);
  if (!prepared) {
    reporter.add(codes::output_too_large, Location{}, "the joints of a clip move too wildly to be sampled");
    return std::nullopt;
  }
  add_links_for_chained_bones(*prepared);
  add_world_bone(*prepared, dialect == Dialect::v1_4);
  if (dialect == Dialect::v1_4) note_morphs(*prepared, reporter);
  // MSim's joints, subframes and masses are given in the frames of the links.
  if (dialect == Dialect::kinematics || !needs_no_extras(prepared->linkage)) make_nodes_rigid(*prepared);
  if (dialect == Dialect::v1_4 && !bake_for_readers(*prepared, reporter)) return std::nullopt;
  return prepared;
}

std::optional<Document> whole_document_of(const Scene& scene, Dialect dialect, Reporter& reporter) {
  if (scene.nodes.empty() && !moves_joints(scene)) return document_of(scene, {}, dialect);
  const std::optional<Scene> prepared = with_exported_nodes(scene, dialect, reporter);
  return prepared ? std::optional(document_of(*prepared, {}, dialect)) : std::nullopt;
}

}  // namespace

std::optional<Document> export_scene(const Scene& scene, Dialect dialect, Reporter& reporter) {
  if (!has_room_for_extras(scene, reporter)) return std::nullopt;
  return whole_document_of(scene, dialect, reporter);
}

Document export_plainly(const Scene& scene, LinkId root) {
  if (root) return document_of(scene, root, Dialect::v1_5);
  Reporter unheard;
  std::optional<Document> document = whole_document_of(scene, Dialect::v1_5, unheard);
  if (!document) throw std::invalid_argument("daekit: the joints that follow a clip cannot be sampled");
  return *std::move(document);
}

}  // namespace daekit::exporting
