#pragma once

#include <daekit/linkage/model.hpp>

namespace daekit::live {

/// Adds a copy of `part` as a sublinkage, in the unit and with the up axis of `whole`. Gives its new ground,
/// which stands for the part's world, and has the part's own behaviours. All new links come after it.
LinkId graft(Linkage& whole, const Linkage& part, const std::string& name, LinkId parent,
             const Pose& parent_from_ground);

/// A copy of some links and closures, under the same paths. The links above them come too, but welded. A
/// coupling must not lead from their joints to any other.
[[nodiscard]] Linkage excerpt(const Linkage& whole, std::span<const LinkId> links,
                              std::span<const JointId> closures);

}  // namespace daekit::live
