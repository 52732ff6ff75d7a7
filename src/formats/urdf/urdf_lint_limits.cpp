#include <fmt/format.h>

#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/rules.hpp"
#include "formats/urdf/urdf_lint.hpp"
#include "formats/urdf/urdf_values.hpp"
#include "linkage/internal/axis_chain.hpp"
#include "posing/mimics.hpp"

namespace daekit {

void lint_urdf_limits(const Linkage& linkage, std::span<const UrdfLinkRecord> records, Reporter& reporter) {
  const LinearCouplings couplings(linkage);
  for (const UrdfLinkRecord& record : records) {
    const DofId dof{linkage.parent_joint(record.link)};
    if (!dof.joint || linkage[dof.joint].mobility.size() != 1) continue;
    const xml::Element* limit = urdf_child(*record.joint, "limit");
    const xml::Element* follows = urdf_child(*record.joint, "mimic");
    if (!limit) continue;
    const JointRange allowed = range_of(linkage[dof]);
    const double start = linkage[dof].value;
    if (const LinearForm* mimic = couplings.mimic(dof); mimic && follows) {
      const JointRange driven = driven_range(linkage, *mimic);
      // Limits and multipliers are typed with few digits.
      const double span = allowed.span();
      const double slack = 0.01 * (std::isfinite(span) ? span : 0) + 1e-6;
      if (driven.lower < allowed.lower - slack || driven.upper > allowed.upper + slack)
        reporter.add(codes::mimic_outside_limits, *follows,
                     fmt::format("{} moves it from {}, but its limits are {}", urdf_label(*follows),
                                 range_text(driven), range_text(allowed)));
    } else if (start < allowed.lower - 1e-9 || start > allowed.upper + 1e-9) {
      reporter.add(
          codes::axis_value_outside_limits, *limit,
          fmt::format("{} starts at {:.6g}, outside its limits of {}", urdf_label(*record.joint), start,
                      range_text(allowed)),
          "Simulators start each joint at 0. Move its <origin>, or give them a start within the limits.");
    }
  }
}

}  // namespace daekit
