#pragma once

#include <daekit/linkage/model.hpp>

namespace daekit {

class LoadContext;

/// Makes a link of each rigid body of the instanced physics scenes, and a joint of each constraint. Faults go
/// to the context, and after an error the linkage is fit only to be discarded.
void import_physics(LoadContext& context, Linkage& linkage);

}  // namespace daekit
