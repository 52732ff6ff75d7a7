// It needs the library `daekit-script`.
#pragma once

#include <daekit/api.hpp>
#include <daekit/io/input.hpp>

namespace daekit {

/// Options with which `load_file` builds the linkage that a recipe describes, and `validate` checks recipes,
/// behaviours and LODS vocabularies. Validating runs no script.
///
///     const LoadOptions four_legs{.recipe = {.with = {{"legs", "4"}}}};
///     const auto walker = load_file("walker.entityrecipe", four_legs, with_scripts());
[[nodiscard]] DAEKIT_API ReadOptions with_scripts(ReadOptions options = {});

}  // namespace daekit
