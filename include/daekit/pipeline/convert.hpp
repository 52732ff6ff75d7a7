// Writing a linkage or a scene in any format.
#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/formats/options.hpp>
#include <daekit/io/input.hpp>
#include <daekit/io/output.hpp>
#include <daekit/scene/scene.hpp>
#include <filesystem>
#include <span>
#include <string>

namespace daekit {

/// Writes a linkage or a scene, as it is posed, in the format that the path's extension names. `.dae`,
/// `.zae`, `.glb` and `.html` keep skins, morphs, clips and cameras, and all but `.html` lights. A warning
/// names whatever the format cannot hold. `ConvertOptions::collada` says which version of COLLADA is written.
///
/// Files that belong to the output go beside it, under names that start with its stem, and replace only those
/// of the output that is being replaced. The folder must exist. On failure the result is false, an error
/// names the cause, and no file has changed.
///
///     const auto written = write_linkage(linkage, "arm.glb", {.flatten = true});
///     std::cerr << render_text(written.diagnostics());
DAEKIT_API Result<void> write_linkage(const Scene& scene, const std::filesystem::path& path,
                                      const ConvertOptions& options = {}, const ReadOptions& read = {});

/// The files that `write_linkage` would put in an empty folder for this name, the main one first. There is no
/// value where that would fail.
///
///     const auto files = write_linkage_to_memory(linkage, "arm.obj");
///     for (const OutputFile& file : *files) std::cout << file.path << '\n';
DAEKIT_API Result<OutputFiles> write_linkage_to_memory(const Scene& scene, const std::filesystem::path& name,
                                                       const ConvertOptions& options = {},
                                                       const ReadOptions& read = {});

/// The result is false, with the error `unknown-format`, unless the extension, in any letter case, is one of
/// .dae .zae .glb .obj .stl .urdf .html, or for MJCF .xml or .mjcf.
///
///     const auto known = check_output_format("arm.fbx");
///     if (!known) std::cerr << render_text(known.diagnostics());
DAEKIT_API Result<void> check_output_format(const std::filesystem::path& path);

/// The result is false, with the error `unknown-format`, if the path's extension is that of a known kind of
/// file, and is none of `extensions`.
///
///     const auto fits = check_output_name("curve.png", std::vector<std::string>{".svg"});
DAEKIT_API Result<void> check_output_name(const std::filesystem::path& path,
                                          std::span<const std::string> extensions);

}  // namespace daekit
