#pragma once

#include "mapping/export/context.hpp"

namespace daekit::exporting {

/// Adds the visual scene, and all that it needs. The scene must have links, and move no joints. Kinematics
/// take no `root`.
void add_scene(ExportContext& context, const Scene& scene, LinkId root, bool with_kinematics);

}  // namespace daekit::exporting
