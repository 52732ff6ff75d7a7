// From the names that a person types to the ids of a linkage. Each function reports why it finds nothing.
#pragma once

#include <daekit/linkage/sweep.hpp>

#include "diagnostics/reporter.hpp"

namespace daekit {

/// All DoF of `JOINT`, or the one of `JOINT:COMPONENT`.
[[nodiscard]] std::vector<DofId> resolve_dofs(const Linkage& linkage, std::string_view text,
                                              Reporter& reporter);

/// `LINK` or `LINK:SUBFRAME`.
[[nodiscard]] std::optional<Track> resolve_frame(const Linkage& linkage, std::string_view text,
                                                 Reporter& reporter);

/// The joint's path, with the component if the joint has several.
[[nodiscard]] std::string dof_label(const Linkage& linkage, DofId dof);

/// Such as "tx, ty, ez".
[[nodiscard]] std::string component_list(const Joint& joint);

}  // namespace daekit
