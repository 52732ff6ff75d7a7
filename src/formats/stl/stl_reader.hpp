#pragma once

#include <daekit/linkage/mesh.hpp>

#include "formats/common/mesh_text.hpp"

namespace daekit {

/// The triangles of a binary or an ASCII file as one part, with their corners welded and without normals.
/// Nothing if it reports an error. `file` is the name for locations.
[[nodiscard]] std::optional<Mesh> read_stl(const std::string& file, std::string_view bytes,
                                           FaultPolicy policy, const Context& context, Reporter& reporter);

}  // namespace daekit
