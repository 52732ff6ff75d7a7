#include "linkage/solver/driver.hpp"

namespace daekit::linkage {
namespace {

constexpr double first_stride = 0.02;
constexpr double shortest_stride = 5e-4;
constexpr double most_strides = 1e4;
/// How far a link should turn in one stride. Twice as much is refused.
constexpr double turn_per_stride = 0.1;
/// The cosine of the most that the response to the actuators may turn in one stride.
constexpr double steady_response = 0.95;

}  // namespace

double Driver::set_course(const Descent& descent, std::span<const double> destination) {
  const std::vector<Variable>& variables = descent.mechanism.variables();
  const Configuration& at = descent.configuration;
  const auto way = [&](std::size_t k) {
    return at.held[k] != 0 ? (destination[k] - at.values[k]) / variables[k].unit : 0;
  };
  double distance = 0;
  for (std::size_t k = 0; k < variables.size(); ++k) distance = std::max(distance, std::abs(way(k)));
  if (distance == 0) return 0;

  bool same_course = !heading_.empty();
  heading_.resize(variables.size());
  for (std::size_t k = 0; k < variables.size(); ++k) {
    same_course = same_course && std::abs(way(k) / distance - heading_[k]) < 0.05;
    heading_[k] = way(k) / distance;
  }
  if (!same_course) {
    rates_.assign(variables.size(), 0);
    pivots_.clear();
    stride_ = first_stride;
  }
  return distance;
}

void Driver::predict(Descent& descent, std::span<const double> destination, double stride,
                     double remaining) const {
  const std::vector<Variable>& variables = descent.mechanism.variables();
  Configuration& at = descent.configuration;
  for (std::size_t k = 0; k < variables.size(); ++k) {
    if (at.held[k] != 0) {
      at.values[k] = destination[k] - heading_[k] * variables[k].unit * (remaining - stride);
    } else if (!variables[k].is_dependent) {
      at.values[k] = at.bounds[k].clamp(at.values[k] + rates_[k] * stride);
    }
  }
}

double Driver::watch_pivots(const std::vector<double>& pivots) {
  // Smaller pivots show the damping, not the mechanism.
  constexpr double floor = 1e-5;
  double ratio = 1;
  for (std::size_t k = 0; k < pivots_.size(); ++k)
    ratio = std::min(ratio, (pivots[k] + floor) / (pivots_[k] + floor));
  pivots_ = pivots;
  // The root of a pivot falls in proportion to the distance that is left.
  return ratio < 1 ? std::sqrt(ratio) / (1 - std::sqrt(ratio)) : unbounded;
}

bool Driver::move(Descent& descent, std::span<const double> destination, std::span<const Level> levels,
                  SingularityWatch* watch) {
  std::vector<double>& values = descent.configuration.values;
  const double distance = set_course(descent, destination);
  const double shortest = std::max(shortest_stride, distance / most_strides);
  bool open = false;
  for (double remaining = distance; remaining > 0;) {
    double stride = std::max(open ? distance / 32 : stride_, shortest);
    if (!(remaining > 1.25 * stride)) stride = remaining;
    before_ = values;
    predict(descent, destination, stride, remaining);
    bool shut = descent.close(12);
    const double ahead = watch_pivots(descent.mechanism.system().pivots());
    if (shut && stride < remaining) descent.pursue(levels, 4);
    const double turn = descent.largest_turn_from(before_);
    const double response = shut && watch ? watch->look() : 1;
    if (!open && stride > 1.25 * shortest &&
        (!shut || turn > 2 * turn_per_stride || response < steady_response)) {
      values = before_;
      stride_ = stride / 4;
      pivots_.clear();
      continue;
    }
    if (!shut && !watch) {
      values = before_;
      return false;
    }
    if (shut && watch && !watch->admit()) return false;
    if (!shut && !open) shut = close_by_nudging(descent, 1);

    // A stride says nothing of the course if it was too short to measure, or if it leapt.
    const bool smooth = shut && !open && turn <= 2 * turn_per_stride;
    if (!smooth) rates_.assign(values.size(), 0);
    if (smooth && stride > 1e-6) {
      for (std::size_t k = 0; k < values.size(); ++k) rates_[k] = (values[k] - before_[k]) / stride;
      stride_ = std::min({2 * std::max(stride_, shortest), stride * ahead / 2,
                          stride * turn_per_stride / std::max(turn, 1e-9)});
    }
    open = !shut;
    remaining = stride < remaining ? remaining - stride : 0;
  }
  return true;
}

void nudge(Descent& descent, double size, int seed) {
  const std::vector<Variable>& variables = descent.mechanism.variables();
  Configuration& at = descent.configuration;
  std::mt19937 engine(static_cast<std::uint32_t>(seed));
  for (std::size_t k = 0; k < variables.size(); ++k) {
    if (at.held[k] != 0 || variables[k].is_dependent) continue;
    at.values[k] = at.bounds[k].clamp(at.values[k] + (2 * draw(engine) - 1) * size * variables[k].unit);
  }
}

bool close_by_nudging(Descent& descent, int tries) {
  std::vector<double> nearest = descent.configuration.values;
  double least = descent.misfit().norm;
  double size = 0.02;
  for (int k = 0; k < tries; ++k) {
    nudge(descent, size, k);
    if (descent.close(60)) return true;
    if (descent.misfit().norm < 0.99 * least) {
      least = descent.misfit().norm;
      nearest = descent.configuration.values;
    }
    descent.configuration.values = nearest;
    size = std::min(2 * size, pi);
  }
  return descent.close(0);
}

}  // namespace daekit::linkage
