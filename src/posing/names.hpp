// From the names that a person types to the ids of a linkage. Each function reports why it finds nothing.
#pragma once

#include <daekit/linkage/sweep.hpp>
#include <daekit/scene/scene.hpp>

#include "diagnostics/reporter.hpp"

namespace daekit {

/// All DoF of `JOINT`, or the one of `JOINT:COMPONENT` or `JOINT.COMPONENT`.
[[nodiscard]] std::vector<DofId> resolve_dofs(const Linkage& linkage, std::string_view text,
                                              Reporter& reporter);

/// `LINK` or `LINK:SUBFRAME`.
[[nodiscard]] std::optional<Track> resolve_frame(const Linkage& linkage, std::string_view text,
                                                 Reporter& reporter);

/// The first with this name, or for none the first of all. Null if there is none; a scene without clips is
/// still at every time, which is only a warning.
[[nodiscard]] const Clip* resolve_clip(const Scene& scene, std::string_view name, Reporter& reporter);

/// The joint's path, with the component if the joint has several.
[[nodiscard]] std::string dof_label(const Linkage& linkage, DofId dof);

/// Such as "tx, ty, ez".
[[nodiscard]] std::string component_list(const Joint& joint);

/// `/link` or `/link:subframe`.
[[nodiscard]] std::string track_name(const Linkage& linkage, const Track& track);

}  // namespace daekit
