#include "scene/curves.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace daekit {
namespace {

double cubic(double a, double b, double c, double d, double s) {
  const double r = 1 - s;
  return r * r * (r * a + 3 * s * b) + s * s * (3 * r * c + s * d);
}

/// Where the cubic with the control values 0, `b`, `c` and 1 reaches `wanted`, by Newton's method within a
/// bracket. With `b` and `c` in [0, 1] it never falls.
double parameter_at(double b, double c, double wanted) {
  double low = 0;
  double high = 1;
  double s = wanted;
  for (int step = 0; step < 60; ++step) {
    const double miss = cubic(0, b, c, 1, s) - wanted;
    if (std::abs(miss) < 1e-13) break;
    (miss < 0 ? low : high) = s;
    const double r = 1 - s;
    const double next = s - miss / (3 * (r * r * b + 2 * r * s * (c - b) + s * s * (1 - c)));
    s = next > low && next < high ? next : (low + high) / 2;
  }
  return s;
}

double value_within(const Curve& curve, const CurvePlace& place, std::size_t column) {
  const std::size_t first = place.key * curve.width + column;
  if (place.fraction == 0) return curve.values[first];
  const std::size_t second = first + curve.width;
  if (!is_cubic(curve, place.key))
    return std::lerp(curve.values[first], curve.values[second], place.fraction);
  const double start = curve.times[place.key];
  const double span = curve.times[place.key + 1] - start;
  const auto share = [&](const Eigen::Vector2d& point) {
    return std::clamp((point.x() - start) / span, 0.0, 1.0);
  };
  const double s = parameter_at(share(curve.leaving[first]), share(curve.arriving[second]), place.fraction);
  return cubic(curve.values[first], curve.leaving[first].y(), curve.arriving[second].y(),
               curve.values[second], s);
}

/// The slope with which the curve leaves its first key, or reaches its last.
double slope_at_end(const Curve& curve, bool last, std::size_t column) {
  const std::size_t key = last ? curve.times.size() - 2 : 0;
  const Interpolation how = interpolation_after(curve, key);
  const std::size_t first = key * curve.width + column;
  Eigen::Vector2d from(curve.times[key], curve.values[first]);
  Eigen::Vector2d to(curve.times[key + 1], curve.values[first + curve.width]);
  if (is_cubic(curve, key))
    (last ? from : to) = last ? curve.arriving[first + curve.width] : curve.leaving[first];
  return how != Interpolation::step && to.x() > from.x() ? (to.y() - from.y()) / (to.x() - from.x()) : 0;
}

}  // namespace

void check_curve(const Curve& curve) {
  const bool has_points = curve.leaving.empty() || curve.leaving.size() == curve.values.size();
  if (curve.times.empty() || curve.values.size() != curve.times.size() * curve.width || !has_points ||
      curve.arriving.size() != curve.leaving.size())
    throw std::invalid_argument("daekit: a curve needs a key, and its values and control points for each");
}

Interpolation interpolation_after(const Curve& curve, std::size_t key) {
  return key < curve.interpolations.size() ? curve.interpolations[key] : Interpolation::linear;
}

bool repeats(Extrapolation how) { return how != Extrapolation::constant && how != Extrapolation::gradient; }

bool is_cubic(const Curve& curve, std::size_t key) {
  return interpolation_after(curve, key) == Interpolation::bezier && !curve.leaving.empty();
}

CurvePlace locate(const Curve& curve, double time) {
  const double first = curve.times.front();
  const double last = curve.times.back();
  CurvePlace place;
  const Extrapolation how = time < first ? curve.before : time > last ? curve.after : Extrapolation::constant;
  if (how == Extrapolation::gradient && last > first) place.beyond = time - std::clamp(time, first, last);
  if (repeats(how) && last > first) {
    const double rounds = std::floor((time - first) / (last - first));
    time = std::clamp(time - rounds * (last - first), first, last);
    if (how == Extrapolation::oscillate && std::fmod(rounds, 2) != 0) time = first + (last - time);
    if (how == Extrapolation::cycle_relative) place.rounds = rounds;
  }
  const auto next = std::upper_bound(curve.times.begin(), curve.times.end(), time);
  if (next == curve.times.begin()) return place;
  place.key = static_cast<std::size_t>(next - curve.times.begin()) - 1;
  if (next != curve.times.end() && interpolation_after(curve, place.key) != Interpolation::step)
    place.fraction = (time - next[-1]) / (*next - next[-1]);
  return place;
}

void evaluate_into(const Curve& curve, double time, double* values) {
  evaluate_into(curve, locate(curve, time), values);
}

void evaluate_into(const Curve& curve, const CurvePlace& place, double* values) {
  for (std::size_t column = 0; column < curve.width; ++column) {
    double& value = values[column] = value_within(curve, place, column);
    if (place.beyond != 0) value += place.beyond * slope_at_end(curve, place.beyond > 0, column);
    if (place.rounds != 0)
      value +=
          place.rounds * (curve.values[curve.values.size() - curve.width + column] - curve.values[column]);
  }
}

std::vector<double> evaluate(const Curve& curve, double time) {
  check_curve(curve);
  std::vector<double> values(curve.width);
  evaluate_into(curve, time, values.data());
  return values;
}

std::shared_ptr<const Curve> scaled(const std::shared_ptr<const Curve>& curve, double factor) {
  if (factor == 1) return curve;
  auto copy = std::make_shared<Curve>(*curve);
  for (double& value : copy->values) value *= factor;
  for (auto* points : {&copy->arriving, &copy->leaving}) {
    for (Eigen::Vector2d& point : *points) point.y() *= factor;
  }
  return copy;
}

std::shared_ptr<const Curve> column_of(const Curve& curve, std::size_t column) {
  auto own = std::make_shared<Curve>(Curve{.times = curve.times,
                                           .interpolations = curve.interpolations,
                                           .before = curve.before,
                                           .after = curve.after});
  for (std::size_t at = column; at < curve.values.size(); at += curve.width) {
    own->values.push_back(curve.values[at]);
    if (curve.leaving.empty()) continue;
    own->arriving.push_back(curve.arriving[at]);
    own->leaving.push_back(curve.leaving[at]);
  }
  return own;
}

}  // namespace daekit
