#pragma once

#include <daekit/scene/scene.hpp>

#include "diagnostics/fault_policy.hpp"
#include "io/context.hpp"

namespace daekit {

/// Reads the files that a glTF file names by a URI. Each function gives null for one that it cannot read, and
/// reports why.
struct GltfFiles {
  std::function<std::shared_ptr<const std::string>(const std::string& uri)> buffer;
  std::function<std::shared_ptr<const Image>(const std::string& uri)> image;
};

struct GltfOptions {
  std::string root;  ///< The name or the number of a scene, or the name of a node. Empty: the default scene.
  bool geometry = true;
  std::size_t max_links = 0;
  FaultPolicy policy;
};

/// Reads a `.glb` or `.gltf` file of this name, in metres, with Y up and linear colours. The first link
/// stands for the glTF scene. Nothing after an error.
[[nodiscard]] std::optional<Scene> read_gltf(const std::string& name, std::string_view bytes,
                                             const GltfFiles& files, const GltfOptions& options,
                                             const Context& context, Reporter& reporter);

}  // namespace daekit
