// The options whose values have parts, such as `--set JOINT=V,V`. Each function throws UsageError.
#pragma once

#include <daekit/pipeline/posing.hpp>

#include "arguments.hpp"

namespace daekit::cli {

[[nodiscard]] Posing parse_posing(const Arguments& arguments);
[[nodiscard]] NamedSweep parse_sweep(const Arguments& arguments);
[[nodiscard]] std::vector<ProfileSchema> parse_profiles(const Arguments& arguments);

}  // namespace daekit::cli
