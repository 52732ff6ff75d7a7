// What URDF and MJCF report alike.
#pragma once

#include "formats/common/output.hpp"
#include "xml/tree.hpp"

namespace daekit {

/// Returns `collides_by_meshes`, after a note if it is true.
[[nodiscard]] bool note_meshes_as_shapes(const Linkage& linkage, Output& output);

/// For a collision mesh that has too few triangles or vertices to be written.
[[nodiscard]] std::string describe_empty_shape(const Linkage& linkage, LinkId link);

/// Reports an error for the first number in the file that is not finite.
void refuse_overflow(const xml::Element& root, Output& output);

}  // namespace daekit
