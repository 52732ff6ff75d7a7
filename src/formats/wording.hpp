// Names and numbers as the reports and the writers spell them.
#pragma once

#include <array>
#include <daekit/linkage/sweep.hpp>

namespace daekit {

/// `x y z qw qx qy qz`, with `qw` not negative.
[[nodiscard]] std::array<double, 7> pose_numbers(const Pose& pose);

[[nodiscard]] std::vector<std::string_view> flag_names(const Flags& flags);

/// `joint_name`, and for a joint with several DoF the component too: `hip.ex`.
[[nodiscard]] std::string dof_name(const Linkage& linkage, DofId dof, std::string joint_name);

/// Infix text with the joints' names.
[[nodiscard]] std::string formula_text(const Linkage& linkage, const Expression& formula);

/// `/link` or `/link:subframe`.
[[nodiscard]] std::string track_name(const Linkage& linkage, const Track& track);

/// Whether the DoF is locked and follows no formula.
[[nodiscard]] bool is_held(const Linkage& linkage, DofId dof);

/// Whether every DoF of the joint is held.
[[nodiscard]] bool is_fixed(const Linkage& linkage, JointId joint);

/// Whether the joint is fixed and general, as that of a plain scene node is.
[[nodiscard]] bool is_weld(const Linkage& linkage, JointId joint);

/// The symbol of a common length unit, such as `mm`; else `units`.
[[nodiscard]] std::string_view unit_symbol(double meter);

/// `1 link`, `2,500 links`.
[[nodiscard]] std::string grouped_count(std::size_t count, std::string_view singular,
                                        std::string_view plural = {});

/// Four significant digits for people to read. Rounding noise shows as 0.
[[nodiscard]] std::string rounded(double value);

}  // namespace daekit
