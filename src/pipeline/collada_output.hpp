// A scene as the files of a `.dae` or a `.zae`.
#pragma once

#include <daekit/formats/options.hpp>
#include <daekit/scene/scene.hpp>

#include "document/companions.hpp"

namespace daekit {

/// Nothing after an error.
[[nodiscard]] FileSet collada_files(const Scene& scene, Destination destination,
                                    const ConvertOptions& options, const Context& context,
                                    Reporter& reporter);

}  // namespace daekit
