// Words for mimics whose limits disagree with them.
#pragma once

#include "linkage/internal/mimic_limits.hpp"

namespace daekit {

/// Such as "0 to 0.8".
[[nodiscard]] std::string range_text(const JointRange& range);

/// The message of a warning, if the DoF's mimic wins over limits that contradict it.
[[nodiscard]] std::optional<std::string> describe_overruled_limits(const Linkage& linkage, DofId dof);

}  // namespace daekit
