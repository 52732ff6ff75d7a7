#pragma once

#include <daekit/linkage/model.hpp>
#include <daekit/mapping/options.hpp>

#include "document/reading.hpp"

namespace daekit {

/// Loads a file whose root is `<robot>`. Nothing after an error.
[[nodiscard]] std::optional<Linkage> load_urdf(const ParsedFile& file, const Context& context,
                                               const LoadOptions& options, Reporter& reporter);

/// Whether a tree whose root is `<robot>` keeps to the grammar of URDF, which stands in for a schema.
[[nodiscard]] bool fits_urdf_grammar(const xml::Tree& tree);

/// Adds the faults of a file whose root is `<robot>`, with those of its meshes and textures;
/// with `schema_only`, just those against the grammar. Returns what `fits_urdf_grammar` would.
bool judge_urdf(const ParsedFile& file, bool schema_only, const Context& context, Diagnostics& found);

}  // namespace daekit
