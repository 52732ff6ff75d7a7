#include "formats/common/wording.hpp"

#include <fmt/format.h>

#include <cmath>

#include <stdexcept>
#include "support/text.hpp"

namespace daekit {

std::array<double, 7> pose_numbers(const Pose& pose) {
  const Eigen::Quaterniond turn = Eigen::Quaterniond(pose.linear()).normalized();
  const double sign = turn.w() < 0 ? -1 : 1;
  return {pose(0, 3),      pose(1, 3),      pose(2, 3),     sign * turn.w(),
          sign * turn.x(), sign * turn.y(), sign * turn.z()};
}

std::vector<std::string_view> flag_names(const Flags& flags) {
  std::vector<std::string_view> names;
  if (flags.visible) names.emplace_back("visible");
  if (flags.hidden) names.emplace_back("hidden");
  if (flags.highlighted) names.emplace_back("highlighted");
  if (flags.masked) names.emplace_back("masked");
  return names;
}

std::string formula_text(const Linkage& linkage, const Expression& formula) {
  return to_string(formula, [&](DofId input) { return dof_name(linkage, input, linkage.name(input.joint)); });
}

std::span<const double> efforts_of(const Measurements& measured, std::span<const std::size_t> offsets,
                                   JointId joint) {
  if (!measured.efforts) return {};
  if (measured.efforts->size() != offsets.back())
    throw std::invalid_argument("daekit: the efforts are not one for each DoF");
  return std::span(*measured.efforts)
      .subspan(offsets[joint.index], offsets[joint.index + 1] - offsets[joint.index]);
}

std::string_view unit_symbol(double meter) {
  for (const auto& [size, symbol] : length_units) {
    if (std::abs(meter / size - 1) < 1e-6) return symbol;
  }
  return "units";
}

std::string grouped_count(std::size_t count, std::string_view singular, std::string_view plural) {
  std::string text = counted(count, singular, plural);
  for (std::size_t end = text.find(' '); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string rounded(double value) {
  const double size = std::abs(value);
  if (size < 1e-10) return "0";
  return size >= 1000 && size < 1e9 ? fmt::format("{:.0f}", value) : fmt::format("{:.4g}", value);
}

}  // namespace daekit
