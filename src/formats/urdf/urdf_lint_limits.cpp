#include <fmt/format.h>

#include <limits>

#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/rules.hpp"
#include "formats/urdf/urdf_lint.hpp"
#include "formats/urdf/urdf_values.hpp"
#include "linkage/internal/axis_chain.hpp"

namespace daekit {
namespace {

struct JointRange {
  double lower;
  double upper;

  explicit JointRange(const Dof& dof)
      : lower(is_set(dof.lower) ? dof.lower : -std::numeric_limits<double>::infinity()),
        upper(is_set(dof.upper) ? dof.upper : std::numeric_limits<double>::infinity()) {}
  JointRange(double one, double other) : lower(std::min(one, other)), upper(std::max(one, other)) {}

  /// Adding 0 takes the sign from -0.
  [[nodiscard]] std::string text() const { return fmt::format("{:.6g} to {:.6g}", lower + 0.0, upper + 0.0); }
};

/// The values that a follower takes while its leader stays within its own limits.
JointRange driven_range(const Linkage& linkage, const LinearForm& mimic) {
  const auto& [leader, factor, offset] = mimic;
  if (factor == 0) return {offset, offset};
  const JointRange range(linkage[leader]);
  return {factor * range.lower + offset, factor * range.upper + offset};
}

}  // namespace

void lint_urdf_limits(const Linkage& linkage, std::span<const UrdfLinkRecord> records, Reporter& reporter) {
  const LinearCouplings couplings(linkage);
  for (const UrdfLinkRecord& record : records) {
    const DofId dof{linkage.parent_joint(record.link)};
    if (!dof.joint || linkage[dof.joint].mobility.size() != 1) continue;
    const xml::Element* limit = urdf_child(*record.joint, "limit");
    const xml::Element* follows = urdf_child(*record.joint, "mimic");
    if (!limit) continue;
    const JointRange allowed(linkage[dof]);
    const double start = linkage[dof].value;
    if (const LinearForm* mimic = couplings.mimic(dof); mimic && follows) {
      const JointRange driven = driven_range(linkage, *mimic);
      // Limits and multipliers are typed with few digits.
      const double span = allowed.upper - allowed.lower;
      const double slack = 0.01 * (std::isfinite(span) ? span : 0) + 1e-6;
      if (driven.lower < allowed.lower - slack || driven.upper > allowed.upper + slack)
        reporter.add(codes::mimic_outside_limits, *follows,
                     fmt::format("{} moves it from {}, but its limits are {}", urdf_label(*follows),
                                 driven.text(), allowed.text()));
    } else if (start < allowed.lower - 1e-9 || start > allowed.upper + 1e-9) {
      reporter.add(
          codes::axis_value_outside_limits, *limit,
          fmt::format("{} starts at {:.6g}, outside its limits of {}", urdf_label(*record.joint), start,
                      allowed.text()),
          "Simulators start each joint at 0. Move its <origin>, or give them a start within the limits.");
    }
  }
}

}  // namespace daekit
