#include "posing/mimics.hpp"

#include <fmt/format.h>

#include "posing/names.hpp"
#include "support/text.hpp"

namespace daekit {

std::string range_text(const JointRange& range) {
  return fmt::format("{:.6g} to {:.6g}", range.lower + 0.0, range.upper + 0.0);  // Takes the sign from -0.
}

std::optional<std::string> describe_overruled_limits(const Linkage& linkage, DofId dof) {
  const std::optional<JointRange> driven = contradicted_range(linkage, dof);
  if (!driven) return std::nullopt;
  return fmt::format("the mimic of joint {} moves it from {}, so its limits of {} are ignored",
                     quote(dof_label(linkage, dof)), range_text(*driven), range_text(range_of(linkage[dof])));
}

}  // namespace daekit
