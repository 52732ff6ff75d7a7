#pragma once

#include <daekit/linkage/model.hpp>

#include "mapping/import/geometry/widgets.hpp"

namespace daekit {

/// Makes a link of each rigid body of the instanced physics scenes, and a joint of each constraint. Faults go
/// to the context, and after an error the linkage is fit only to be discarded.
void import_physics(LoadContext& context, WidgetLoader& widgets, Linkage& linkage);

}  // namespace daekit
