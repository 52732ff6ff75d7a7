#pragma once

#include <daekit/linkage/model.hpp>

#include "mapping/import/geometry/widgets.hpp"

namespace daekit {

/// Whether `<scene>` has an `<instance_kinematics_scene>`.
[[nodiscard]] bool instances_kinematics_scene(const collada::COLLADA& root);

/// Adds the models of the instanced kinematics scenes to `linkage`, settled, and sets its gravity. Their root
/// links are fixed to `onto`; if that is null they have no joint. The unit and the up axis are left to the
/// caller. Faults go to the context, and after an error the linkage is fit only to be discarded.
void import_kinematics(LoadContext& context, WidgetLoader& widgets, Linkage& linkage, LinkId onto = {});

}  // namespace daekit
