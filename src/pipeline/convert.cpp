#include <fmt/format.h>

#include <array>
#include <daekit/pipeline/convert.hpp>

#include "diagnostics/codes/solving.hpp"
#include "formats/common/encoders.hpp"
#include "io/file_kinds.hpp"
#include "linkage/internal/overflow.hpp"
#include "pipeline/collada_output.hpp"
#include "scene/colours.hpp"
#include "scene/nodes.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

struct OutputFormat {
  std::string_view extension;
  bool can_flatten;
  bool can_turn;
  ColourSpace colours;
  std::string (*encode)(const Scene&, const ConvertOptions&, Output&);  ///< Null for COLLADA.
};

constexpr std::array<OutputFormat, 9> output_formats{{
    {".dae", false, false, ColourSpace::unspecified, nullptr},
    {".zae", false, false, ColourSpace::unspecified, nullptr},
    {".glb", true, true, ColourSpace::linear, encode_glb},
    {".obj", true, true, ColourSpace::unspecified, encode_obj},
    {".stl", true, true, ColourSpace::unspecified, encode_stl},
    {".urdf", false, true, ColourSpace::srgb, encode_urdf},
    {".xml", false, true, ColourSpace::srgb, encode_mjcf},
    {".mjcf", false, true, ColourSpace::srgb, encode_mjcf},
    {".html", false, false, ColourSpace::linear, encode_html},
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

bool asks_anything(const SimulationOptions& options) {
  return options.base != Base::as_loaded || options.floor || options.actuators != Actuators::position ||
         !options.passive.empty() || !options.gains.empty();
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
  if (options.collada != ColladaVersion::automatic && format->encode)
    reporter.add(codes::option_unused, Location{}, kind + " is not COLLADA, and has none of its versions");
  if (asks_anything(options.simulation) && format->encode != encode_mjcf)
    reporter.add(codes::option_unused, Location{},
                 kind + " is not MJCF, and gets no other base, floor or actuators");
  if (const LinkId link = find_overflow(linkage)) {
    reporter.add(codes::output_too_large, Location{},
                 "the numbers that place the link " + quote(linkage.name(link)) + " overflow");
    return {};
  }
  const std::optional<Scene> recoloured =
      with_colours(scene, format->encode ? format->colours : options.colours);
  const Scene& shown = recoloured ? *recoloured : scene;
  if (!format->encode) return collada_files(shown, destination, options, context, reporter);
  const auto encode = [&](Output& output) { return format->encode(shown, options, output); };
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
