// Numbers that their schema type allows, but that describe nothing.
#include "rules/values.hpp"

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "rules/checks.hpp"
#include "support/finite.hpp"
#include "xml/numbers.hpp"

namespace daekit::rules {
namespace {

void check_finite(Inspection& inspection, const Element& list, std::span<const double> values) {
  if (all_finite(values)) return;
  const auto is_bad = [](double value) { return !std::isfinite(value); };
  const auto first = std::find_if(values.begin(), values.end(), is_bad);
  const auto others = std::count_if(first + 1, values.end(), is_bad);
  inspection.report(codes::not_finite, list, "value {} of {} is {}{}", first - values.begin() + 1,
                    label(list), format_number(*first),
                    others == 0 ? "" : fmt::format(" ({} more are not finite)", others));
}

bool starts_with_zero_vector(std::span<const double> values) {
  return values[0] == 0 && values[1] == 0 && values[2] == 0;
}

}  // namespace

ShortList::ShortList(const Element& element) {
  const std::size_t size = count_words(element.text());
  if (size <= values_.size() && parse_numbers_into(element.text(), std::span(values_.data(), size)))
    size_ = size;
}

bool is_singular(std::span<const double, 16> matrix) {
  const auto& m = matrix;
  const double volume = m[0] * (m[5] * m[10] - m[6] * m[9]) - m[1] * (m[4] * m[10] - m[6] * m[8]) +
                        m[2] * (m[4] * m[9] - m[5] * m[8]);
  const double edges =
      std::hypot(m[0], m[4], m[8]) * std::hypot(m[1], m[5], m[9]) * std::hypot(m[2], m[6], m[10]);
  return std::isfinite(edges) && std::abs(volume) <= 1e-12 * edges;
}

void check_float_array(Inspection& inspection, const Element& array) {
  check_finite(inspection, array, xml::NumberView<double>(array).values());
}

void check_short_list(Inspection& inspection, const Element& list) {
  check_finite(inspection, list, ShortList(list).values());
}

// <rotate>: an axis and an angle. Exporters write "0 0 0 0" for no rotation, which is harmless.
void check_rotate(Inspection& inspection, const Element& rotate) {
  const ShortList list(rotate);
  const auto values = list.values();
  check_finite(inspection, rotate, values);
  if (values.size() != 4 || !starts_with_zero_vector(values) || values[3] == 0) return;
  inspection.report(codes::zero_axis, rotate, "<rotate> turns by {} degrees about the axis 0 0 0",
                    format_number(values[3]));
}

// <skew>: an angle, the axis that turns, and the axis along which points move.
void check_skew(Inspection& inspection, const Element& skew) {
  const ShortList list(skew);
  const auto values = list.values();
  if (values.size() != 7 || !all_finite(values) || values[0] == 0) return;
  const Eigen::Vector3d turned = Eigen::Vector3d(&values[1]).stableNormalized();
  const Eigen::Vector3d along = Eigen::Vector3d(&values[4]).stableNormalized();
  const auto are_apart = [](double angle) { return angle > 1e-9 && angle < std::numbers::pi - 1e-9; };
  const double between = std::atan2(turned.cross(along).norm(), turned.dot(along));
  if (are_apart(between) && are_apart(between - values[0] * (std::numbers::pi / 180))) return;
  inspection.report(codes::invalid_transform, skew,
                    "no shear along the second axis of this <skew> turns the first by {} degrees",
                    format_number(list.values()[0]));
}

// <revolute>, <prismatic>: <axis> is the direction of the degree of freedom.
void check_axis(Inspection& inspection, const Element& axis) {
  const ShortList list(axis);
  check_finite(inspection, axis, list.values());
  if (list.values().size() != 3 || !starts_with_zero_vector(list.values())) return;
  inspection.report(codes::zero_axis, axis, "the axis of {} is 0 0 0", label(*axis.parent()));
}

// <asset>: meter is the length of one unit of distance.
void check_unit(Inspection& inspection, const Element& unit) {
  const auto meter = parse_number<double>(unit.attribute("meter"));
  if (!meter || (std::isfinite(*meter) && *meter > 0)) return;
  inspection.report(codes::invalid_unit, unit, "the unit is {} metres long", format_number(*meter));
}

}  // namespace daekit::rules
