// The text that URDF and MJCF share.
#pragma once

#include <fmt/format.h>

#include "linkage/internal/flat_names.hpp"
#include "support/text.hpp"
#include "support/unique_names.hpp"

namespace daekit {

/// Stands in for a missing limit, in metres or radians.
inline constexpr double far_limit = 1000;

/// `text` as the value of an attribute between double quotes.
[[nodiscard]] inline std::string attribute_text(std::string_view text) {
  std::string escaped;
  append_xml_attribute(escaped, text);
  return escaped;
}

/// With spaces between them, and rounding noise as 0.
template <class Numbers>
[[nodiscard]] std::string number_list(const Numbers& numbers) {
  std::string text;
  for (const double number : numbers)
    text += fmt::format("{}{:.15g}", text.empty() ? "" : " ", std::abs(number) < 1e-15 ? 0.0 : number);
  return text;
}

/// A DoF's limits times `factor`, with `far_limit` for one that it lacks.
[[nodiscard]] inline std::array<double, 2> both_limits(const Dof& dof, double factor) {
  const double lower =
      std::isfinite(dof.lower) ? dof.lower * factor : std::fmin(0, dof.upper * factor) - far_limit;
  return {lower, std::isfinite(dof.upper) ? dof.upper * factor : std::max(0.0, lower) + far_limit};
}

/// The names of all links or all joints, by id.
template <class IdType>
[[nodiscard]] std::vector<std::string> robot_names(const Linkage& linkage, IdRange<IdType> ids,
                                                   UniqueNames& names) {
  return flat_names(linkage, ids, [&](const std::string& name) { return names.claim(printable(name)); });
}

}  // namespace daekit
