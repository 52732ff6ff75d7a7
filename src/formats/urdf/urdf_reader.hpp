// From URDF to a linkage.
#pragma once

#include "formats/urdf/urdf_source.hpp"

namespace daekit {

/// Goes on after an error, to report every fault. The linkage is then fit only to be discarded.
[[nodiscard]] Linkage read_urdf(const UrdfSource& source, Reporter& reporter);

}  // namespace daekit
