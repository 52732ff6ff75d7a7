#pragma once

#include "diagnostics/reporter.hpp"
#include "semantics/index.hpp"

namespace daekit {

/// The node or visual scene with this id. For an empty one, it is that which an archive's manifest names,
/// else the instanced visual scene, else the only one. Null, with an error, if there is none.
[[nodiscard]] const xml::Element* find_node_or_scene(const Index& index, std::string_view id,
                                                     Reporter& reporter);

}  // namespace daekit
