#include <fmt/format.h>

#include <array>
#include <daekit/mapping/export.hpp>
#include <daekit/pipeline/convert.hpp>

#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/solving.hpp"
#include "document/write.hpp"
#include "formats/common/encoders.hpp"
#include "formats/robots/chain_length.hpp"
#include "io/file_kinds.hpp"
#include "linkage/internal/dofs.hpp"
#include "linkage/internal/overflow.hpp"
#include "mapping/export/kinematics.hpp"
#include "scene/joint_motion.hpp"
#include "scene/nodes.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

struct OutputFormat {
  std::string_view extension;
  bool can_flatten;
  bool can_turn;
  std::string (*encode)(const Scene&, const ConvertOptions&, Output&);  ///< Null for COLLADA.
};

constexpr std::array<OutputFormat, 9> output_formats{{
    {".dae", false, false, nullptr},
    {".zae", false, false, nullptr},
    {".glb", true, true, encode_glb},
    {".obj", true, true, encode_obj},
    {".stl", true, true, encode_stl},
    {".urdf", false, true, encode_urdf},
    {".xml", false, true, encode_mjcf},
    {".mjcf", false, true, encode_mjcf},
    {".html", false, false, encode_html},
}};

const OutputFormat* find_output_format(const std::filesystem::path& path, Reporter& reporter) {
  const std::string extension = ascii_lower(path.extension().string());
  for (const OutputFormat& format : output_formats) {
    if (format.extension == extension) return &format;
  }
  const FileKind* kind = kind_of_name(path);
  reporter.add(codes::unknown_format, Location{},
               extension.empty() ? "the output " + quote(path.string()) + " has no extension to pick a format"
                                 : "daekit does not write " + quote(extension) + " files" +
                                       (kind ? fmt::format("; {} would be {}",
                                                           quote(path.filename().string()), kind->description)
                                             : ""));
  return nullptr;
}

/// COLLADA has no place for a widget's transform, so that goes into the mesh, in single precision.
bool overflows_when_baked(const Widget& widget) {
  const auto fits = [&](const Eigen::Vector3f& position) {
    return !position.allFinite() ||
           (widget.link_from_mesh * position.cast<double>()).cast<float>().allFinite();
  };
  const std::vector<Eigen::Vector3f>& positions = widget.mesh->positions;
  const bool is_tame = widget.link_from_mesh.matrix().isIdentity(0);
  return !is_tame && !std::all_of(positions.begin(), positions.end(), fits);
}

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

FileSet exported_files(const Scene& scene, bool kinematics, Destination destination, const Context& context,
                       Reporter& reporter) {
  const Linkage& linkage = scene.linkage;
  for (const LinkId link : linkage.links()) {
    const auto widgets = linkage.widgets(link);
    if (std::none_of(widgets.begin(), widgets.end(), overflows_when_baked)) continue;
    reporter.add(codes::output_too_large, Location{},
                 "a mesh of the link " + quote(linkage.name(link)) + " is not finite in single precision");
    return {};
  }
  destination.replaces_for_attached = false;
  destination.is_marked = true;
  if (kinematics) {
    const std::optional<Scene> fitted = fit_for_kinematics(scene, reporter);
    return fitted ? files_of(exporting::export_with_kinematics(*fitted), destination, {}, context, reporter)
                  : FileSet();
  }
  if (scene.from_kinematics) {
    reporter.add(codes::left_out, Location{},
                 "the input's kinematics are left out; the joints are kept as MSim extras, which other "
                 "programs ignore",
                 "Add --kinematics to write them too.");
  }
  return files_of(export_linkage(scene), destination, {}, context, reporter);
}

FileSet converted_files(const Scene& scene, const Destination& destination, const ConvertOptions& options,
                        const Context& context, Reporter& reporter) {
  const Linkage& linkage = scene.linkage;
  const OutputFormat* format = find_output_format(destination.path, reporter);
  if (!format) return {};
  const std::string kind = "a " + std::string(format->extension) + " file";
  if (options.flatten && !format->can_flatten)
    reporter.add(codes::option_unused, Location{}, kind + " keeps its links and is not flattened");
  if (options.up != OutputUp::usual && options.up != OutputUp::keep && !format->can_turn)
    reporter.add(codes::option_unused, Location{}, kind + " keeps its up axis and is not turned");
  if (options.kinematics && format->encode)
    reporter.add(codes::option_unused, Location{}, kind + " is not COLLADA, and gets no kinematics scene");
  if (const LinkId link = find_overflow(linkage)) {
    reporter.add(codes::output_too_large, Location{},
                 "the numbers that place the link " + quote(linkage.name(link)) + " overflow");
    return {};
  }
  std::optional<Scene> moving;
  if (!format->encode && !options.kinematics && moves_joints(scene)) {
    moving = with_moving_nodes(scene);
    if (!moving) {
      reporter.add(codes::output_too_large, Location{},
                   "the joints that follow a clip move too wildly to be sampled");
      return {};
    }
  }
  if (!format->encode)
    return exported_files(moving ? *moving : scene, options.kinematics, destination, context, reporter);
  const auto encode = [&](Output& output) { return format->encode(scene, options, output); };
  return encoded_by(encode, destination.path, !destination.in_memory, context)(reporter);
}

template <class Deliver>
auto deliver_converted(Deliver deliver, const Scene& scene, const Destination& destination,
                       const ConvertOptions& options, const ReadOptions& read) {
  check_scene(scene);
  const Context context(read);
  return deliver(destination.path, context, [&](Reporter& reporter) {
    return converted_files(scene, destination, options, context, reporter);
  });
}

}  // namespace

Result<void> check_output_format(const std::filesystem::path& path) {
  Reporter reporter;
  find_output_format(path, reporter);
  return Result<void>(reporter.take());
}

Result<void> check_output_name(const std::filesystem::path& path, std::span<const std::string> extensions) {
  const std::string extension = ascii_lower(path.extension().string());
  const FileKind* kind = kind_of_name(path);
  Reporter reporter;
  if ((kind || is_one_of(extension, ".dae .zae")) &&
      std::find(extensions.begin(), extensions.end(), extension) == extensions.end()) {
    reporter.add(codes::unknown_format, Location{},
                 fmt::format("{} is the name of {}, but this output is {}", quote(path.string()),
                             kind ? kind->description : "a COLLADA file", fmt::join(extensions, " or ")),
                 "Change the extension. 'daekit convert' writes other formats.");
  }
  return Result<void>(reporter.take());
}

Result<void> write_linkage(const Scene& scene, const std::filesystem::path& path,
                           const ConvertOptions& options, const ReadOptions& read) {
  return deliver_converted(write_to_disk, scene, {path, false}, options, read);
}

Result<OutputFiles> write_linkage_to_memory(const Scene& scene, const std::filesystem::path& name,
                                            const ConvertOptions& options, const ReadOptions& read) {
  return deliver_converted(write_to_memory, scene, {name, true}, options, read);
}

}  // namespace daekit
