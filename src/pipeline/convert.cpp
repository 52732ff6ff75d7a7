#include <array>
#include <daekit/document/write.hpp>
#include <daekit/mapping/export.hpp>
#include <daekit/pipeline/convert.hpp>

#include "diagnostics/codes/solving.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

struct OutputFormat {
  std::string_view extension;
  bool can_flatten;
  bool can_turn;
  Result<void> (*write)(const Linkage&, const std::filesystem::path&, const ConvertOptions&);
};

Result<void> convert_to_collada(const Linkage& linkage, const std::filesystem::path& path,
                                const ConvertOptions&) {
  return write_document(export_linkage(linkage), path);
}

Result<void> convert_to_glb(const Linkage& linkage, const std::filesystem::path& path,
                            const ConvertOptions& options) {
  return write_glb(linkage, path, {.up = options.up, .flatten = options.flatten});
}

Result<void> convert_to_html(const Linkage& linkage, const std::filesystem::path& path,
                             const ConvertOptions& options) {
  return write_html(linkage, path, {.diagnostics = options.diagnostics});
}

template <auto write>
Result<void> convert_with(const Linkage& linkage, const std::filesystem::path& path,
                          const ConvertOptions& options) {
  return write(linkage, path, {.up = options.up});
}

constexpr std::array<OutputFormat, 7> output_formats{{
    {".dae", false, false, convert_to_collada},
    {".zae", false, false, convert_to_collada},
    {".glb", true, true, convert_to_glb},
    {".obj", true, true, convert_with<write_obj>},
    {".stl", true, true, convert_with<write_stl>},
    {".urdf", false, true, convert_with<write_urdf>},
    {".html", false, false, convert_to_html},
}};

const OutputFormat* find_output_format(const std::filesystem::path& path, Reporter& reporter) {
  const std::string extension = ascii_lower(path.extension().string());
  for (const OutputFormat& format : output_formats) {
    if (format.extension == extension) return &format;
  }
  reporter.add(codes::unknown_format, Location{},
               extension.empty() ? "the output " + quote(path.string()) + " has no extension to pick a format"
                                 : "daekit does not write " + quote(extension) + " files");
  return nullptr;
}

}  // namespace

Result<void> check_output_format(const std::filesystem::path& path) {
  Reporter reporter;
  find_output_format(path, reporter);
  return Result<void>(reporter.take());
}

Result<void> write_linkage(const Linkage& linkage, const std::filesystem::path& path,
                           const ConvertOptions& options) {
  Reporter reporter;
  if (const OutputFormat* format = find_output_format(path, reporter)) {
    const std::string output = "a " + std::string(format->extension) + " file";
    if (options.flatten && !format->can_flatten) {
      reporter.add(codes::option_unused, Location{path.string()},
                   output + " keeps its links and is not flattened");
    }
    if (options.up != OutputUp::usual && options.up != OutputUp::keep && !format->can_turn) {
      reporter.add(codes::option_unused, Location{path.string()},
                   output + " keeps its up axis and is not turned");
    }
    reporter.append(format->write(linkage, path, options).diagnostics());
  }
  return Result<void>(reporter.take());
}

}  // namespace daekit
