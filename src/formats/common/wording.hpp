// Names and numbers as the reports and the writers spell them.
#pragma once

#include <array>
#include <daekit/linkage/sweep.hpp>
#include <daekit/posing/measurements.hpp>
#include "linkage/internal/dofs.hpp"

namespace daekit {

/// `x y z qw qx qy qz`, with `qw` not negative.
[[nodiscard]] std::array<double, 7> pose_numbers(const Pose& pose);

[[nodiscard]] std::vector<std::string_view> flag_names(const Flags& flags);

/// Infix text with the joints' names.
[[nodiscard]] std::string formula_text(const Linkage& linkage, const Expression& formula);

/// One for each of the joint's DoF, or none if they were not measured. `offsets` are the linkage's
/// `value_offsets`. Throws std::invalid_argument if the efforts are not that linkage's.
[[nodiscard]] std::span<const double> efforts_of(const Measurements& measured,
                                                 std::span<const std::size_t> offsets, JointId joint);

/// Their sizes in metres, and their symbols.
inline constexpr std::array<std::pair<double, std::string_view>, 8> length_units{{{1, "m"},
                                                                                  {0.1, "dm"},
                                                                                  {0.01, "cm"},
                                                                                  {0.001, "mm"},
                                                                                  {1e-6, "µm"},
                                                                                  {1000, "km"},
                                                                                  {0.0254, "in"},
                                                                                  {0.3048, "ft"}}};

/// The symbol of a common length unit, such as `mm`; else `units`.
[[nodiscard]] std::string_view unit_symbol(double meter);

/// `1 link`, `2,500 links`.
[[nodiscard]] std::string grouped_count(std::size_t count, std::string_view singular,
                                        std::string_view plural = {});

/// Four significant digits for people to read. Rounding noise shows as 0.
[[nodiscard]] std::string rounded(double value);

}  // namespace daekit
