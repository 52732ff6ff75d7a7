#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/formats/writers.hpp>
#include <daekit/io/output.hpp>
#include <daekit/io/overwriting.hpp>
#include <filesystem>
#include <span>

namespace daekit {

struct Monitor;
struct Scene;

/// An option that means nothing to the format gives a warning.
struct ConvertOptions {
  OutputUp up = OutputUp::usual;
  bool flatten = false;                     ///< For `.glb`; `.obj` and `.stl` are always flat.
  std::span<const Diagnostic> diagnostics;  ///< For an `.html` page to list.
  unsigned threads = 0;                     ///< 0: one for each core.
  const Monitor* monitor = nullptr;
  std::string side_prefix{};  ///< One of `side_prefixes`, for an output that is written along with others.
  std::span<const std::string> arguments{};  ///< As in HtmlOptions.
  bool kinematics = false;  ///< For `.dae` and `.zae`: add COLLADA's own kinematics and physics.
  Protection protect{};
};

/// For each output, what the names of the files beside it are to start with, so that no two outputs share
/// one.
[[nodiscard]] DAEKIT_API std::vector<std::string> side_prefixes(
    std::span<const std::filesystem::path> outputs);

/// Fails if the path's extension is that of a known kind of file, and is none of `extensions`, such as
/// ".svg".
DAEKIT_API Result<void> check_output_name(const std::filesystem::path& path,
                                          std::span<const std::string> extensions);

/// Fails unless the extension, in any letter case, is one of .dae .zae .glb .obj .stl .urdf .html, or
/// for MJCF .xml or .mjcf.
DAEKIT_API Result<void> check_output_format(const std::filesystem::path& path);

/// Writes the linkage in the format that the path's extension names. A file beside it is replaced only if it
/// belongs to the output that is being replaced.
DAEKIT_API Result<void> write_linkage(const Linkage& linkage, const std::filesystem::path& path,
                                      const ConvertOptions& options = {});

/// The files that `write_linkage` would put in an empty folder for this name, such as "arm.obj".
DAEKIT_API Result<OutputFiles> write_linkage_to_memory(const Linkage& linkage,
                                                       const std::filesystem::path& name,
                                                       const ConvertOptions& options = {});

/// As `write_linkage` and `write_linkage_to_memory`. `.dae`, `.zae`, `.glb` and `.html` keep skins, morphs,
/// clips and cameras, and all but `.html` lights. The other formats hold the stored pose.
DAEKIT_API Result<void> write_scene(const Scene& scene, const std::filesystem::path& path,
                                    const ConvertOptions& options = {});
DAEKIT_API Result<OutputFiles> write_scene_to_memory(const Scene& scene, const std::filesystem::path& name,
                                                     const ConvertOptions& options = {});

}  // namespace daekit
