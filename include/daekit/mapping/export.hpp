// From a linkage to a typed COLLADA tree.
#pragma once

#include <daekit/api.hpp>
#include <daekit/document/document.hpp>
#include <daekit/linkage/model.hpp>
#include <daekit/scene/scene.hpp>

namespace daekit {

/// A COLLADA 1.5 document that loads as the same linkage or scene, and shows its current pose. It has the ids
/// and the foreign extras of what was loaded. For the 1.4.1 that most programs read, call `write_linkage`.
/// Texture images are attached to it, for `write_document`. The same input always gives the same document. A
/// channel on a joint becomes one on the node of its link, and so do the joints that follow it; it throws
/// std::invalid_argument if those cannot be sampled.
///
/// A texture's tint and strength, and a material's alpha cutoff, are baked into new images.
///
/// With a `root`, it holds that link and all that it carries, with the link's carrier as the world. Closures
/// and couplings that reach outside are left out. It throws std::out_of_range if there is no such link, and
/// std::invalid_argument for a scene that is more than its linkage.
///
///     const auto written = write_document(export_linkage(linkage), "out.dae");
[[nodiscard]] DAEKIT_API Document export_linkage(const Scene& scene, LinkId root = {});

}  // namespace daekit
