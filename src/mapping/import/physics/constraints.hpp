#pragma once

#include <daekit/bindings/collada.hpp>

#include "mapping/import/common/context.hpp"

namespace daekit {

/// The joint that frees what a constraint does, at 0, in the linkage's unit. The two frames are those of its
/// attachments, in the links. `scale` takes the constraint's lengths to the linkage's unit, and `meter` to
/// metres.
[[nodiscard]] Joint joint_of_constraint(const collada::rigid_constraint_type& element,
                                        const Pose& parent_from_reference, const Pose& child_from_attachment,
                                        double scale, double meter);

}  // namespace daekit
