// Which elements and attributes URDF has.
#pragma once

#include "formats/urdf/urdf_source.hpp"

namespace daekit {

/// True, with an error, if the robot holds macros of xacro.
[[nodiscard]] bool refuse_xacro(const xml::Element& robot, Reporter& reporter);

/// Reports an unknown version, unknown attributes, and misspelt and repeated elements. One note counts all
/// else that the reader passes over.
void check_urdf_markup(const UrdfSource& source, Reporter& reporter);

}  // namespace daekit
