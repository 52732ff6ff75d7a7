#pragma once

#include <daekit/mapping/options.hpp>
#include <daekit/scene/scene.hpp>

#include "io/context.hpp"

namespace daekit {

/// Reads the files that a glTF file names by a URI. Each function gives null for one that it cannot read, and
/// reports why.
struct GltfFiles {
  std::function<std::shared_ptr<const std::string>(const std::string& uri)> buffer;
  std::function<std::shared_ptr<const Image>(const std::string& uri)> image;
};

/// Reads a `.glb` or `.gltf` file of this name, in metres, with Y up and linear colours. The first link
/// stands for the glTF scene. Of the options it takes `root`, `geometry`, `keep_going` and `max_links`.
/// Nothing after an error.
[[nodiscard]] std::optional<Scene> read_gltf(const std::string& name, std::string_view bytes,
                                             const GltfFiles& files, const LoadOptions& options,
                                             const Context& context, Reporter& reporter);

}  // namespace daekit
