// The behaviours that a recipe defines, and that its linkage attaches by name.
#pragma once

#include "recipe/linkage/assembly.hpp"

namespace daekit::recipe {

void check_behaviours(const Recipe& recipe, const ParsedFile& file, Reporter& reporter);

/// That of a whole recipe goes to the scene, and that of a part to the part's ground. Throws Refusal.
void attach_behaviours(const Sketch& sketch, Assembly& assembly);

}  // namespace daekit::recipe
