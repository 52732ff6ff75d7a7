// Which element is loaded: the root, and what instances and skips lead to.
#pragma once

#include "mapping/import/nodes/roles.hpp"

namespace daekit::nodes {

/// The node or visual scene that an archive's manifest names after a `#`. Null if it names neither, or the
/// scene that the document instances anyway.
[[nodiscard]] const xs::type* picked_by_manifest(const LoadContext& context);

/// The `node` or `visual_scene` that the options choose, before any skip. Null after an error.
[[nodiscard]] const xs::type* find_root(LoadContext& context);

/// The `node` or `visual_scene` that a skip names. Null, and reported, if there is none.
[[nodiscard]] const xs::type* follow_skip(LoadContext& context, const xs::type& owner, const MsimExtra& skip);

/// The visual scene that holds `root`, else the instanced one, else null.
[[nodiscard]] const collada::visual_scene_type* scene_around(const Lookup& lookup, const xs::type& root);

}  // namespace daekit::nodes
