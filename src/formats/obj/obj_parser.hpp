#pragma once

#include "formats/urdf/urdf_engine.hpp"

namespace daekit {

/// `UrdfEngine::parse_obj`, and only to be called as that.
[[nodiscard]] ObjModel parse_by_tinyobj(std::string_view text, const MtlSupplier& libraries);

}  // namespace daekit
