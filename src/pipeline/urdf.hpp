#pragma once

#include "pipeline/reading.hpp"

namespace daekit {

/// Loads a tree whose root is `<robot>`. Nothing after an error.
[[nodiscard]] std::optional<Linkage> load_urdf(const xml::Tree& tree, const Origin& origin,
                                               const Context& context, const LoadOptions& options,
                                               Reporter& reporter);

/// Whether a tree whose root is `<robot>` keeps to the grammar of URDF, which stands in for a schema.
[[nodiscard]] bool fits_urdf_grammar(const xml::Tree& tree);

/// Adds the faults of a reading whose tree has the root `<robot>`, with those of its meshes and textures;
/// with `schema_only`, just those against the grammar. Returns what `fits_urdf_grammar` would.
bool judge_urdf(Reading& reading, bool schema_only);

}  // namespace daekit
