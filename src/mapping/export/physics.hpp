#pragma once

#include "mapping/export/rig.hpp"

namespace daekit::exporting {

/// Adds and instances a physics scene, with a rigid body on each link's node and a constraint for each joint.
void add_physics(ExportContext& context, const Linkage& linkage, const NodePlan& plan, MeshLibrary& meshes);

}  // namespace daekit::exporting
