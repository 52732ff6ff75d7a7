#pragma once

#include <daekit/mapping/options.hpp>
#include <daekit/scene/scene.hpp>

#include "io/source_text.hpp"

namespace daekit {

/// A glTF file as its scene, or an OBJ or STL file as one fixed link, in metres. OBJ has Y up, and STL has Z
/// up. Nothing if it reports an error. The source must have a `mesh_kind`.
[[nodiscard]] std::optional<Scene> load_mesh_input(const SourceText& source, const Context& context,
                                                   const LoadOptions& options, Reporter& reporter);

}  // namespace daekit
