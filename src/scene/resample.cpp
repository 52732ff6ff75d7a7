#include "scene/resample.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace daekit {
namespace {

using Numbers = Eigen::Map<const Eigen::VectorXd>;

/// No number of whole turns between two keys brings all of these back to where they started.
constexpr std::array<double, 3> probes{0.5, 0.2113248654, 0.7639320225};
/// Sampling may miss by this share of a tolerance at its probes, and dropping keys by as much again.
constexpr double half_of_tolerance = 0.45;

Numbers numbers_at(const double* first, const Strand& strand) {
  return {first, static_cast<Eigen::Index>(strand.width)};
}

/// How far `wanted` is from the point a `fraction` of the way from `from` to `to`.
double miss_of(const Strand& strand, const double* from, const double* to, double fraction,
               const double* wanted) {
  if (!strand.is_rotation) {
    return ((1 - fraction) * numbers_at(from, strand) + fraction * numbers_at(to, strand) -
            numbers_at(wanted, strand))
        .norm();
  }
  const Eigen::Vector4d between = Eigen::Quaterniond(from).slerp(fraction, Eigen::Quaterniond(to)).coeffs();
  return 2 * std::min((between - Eigen::Vector4d(wanted)).norm(), (between + Eigen::Vector4d(wanted)).norm());
}

bool is_near(const Strand& strand, const double* from, const double* to, double fraction,
             const double* wanted) {
  return miss_of(strand, from, to, fraction, wanted) <= half_of_tolerance * strand.tolerance;
}

/// Near half a turn, rounding could change which way is the shorter.
bool turns_too_far(const Strand& strand, const double* from, const double* to) {
  return strand.is_rotation && std::abs(Eigen::Vector4d(from).dot(Eigen::Vector4d(to))) < 0.1;
}

bool are_adjacent(float first, float second) { return std::nextafter(first, second) == second; }

}  // namespace

Curve curve_of(Keys keys, double origin) {
  Curve curve{.width = keys.values.size() / keys.times.size(),
              .values = std::move(keys.values),
              .interpolations = std::vector(keys.times.size(), keys.interpolation)};
  for (const float time : keys.times) curve.times.push_back(origin + time);
  return curve;
}

Resampler::Resampler(Motion motion, std::vector<Strand> strands, Breaks breaks)
    : motion_(std::move(motion)), strands_(std::move(strands)) {
  const std::vector<Breaks::Break> sorted = breaks.take_sorted();
  if (sorted.empty()) return;
  origin_ = sorted.front().time;
  for (const Strand& strand : strands_) width_ += strand.width;
  ahead_.resize(2 * width_);
  const std::vector<Instant> planned = instants_of(sorted);
  succeeded_ = std::isfinite(planned.back().written) && breaks.spend(planned.size(), width_);
  for (const Instant& instant : planned)
    advance_to(instant, spare_samples + most_samples_for_each_break * planned.size(), breaks);
}

std::vector<Resampler::Instant> Resampler::instants_of(std::span<const Breaks::Break> breaks) const {
  std::vector<Instant> planned;
  for (const auto& [time, jumps] : breaks) {
    const auto written = static_cast<float>(time - origin_);
    const float before = std::nextafter(written, -1.0F);
    if (!planned.empty() && planned.back().written == written) planned.pop_back();
    if (jumps && !planned.empty() && planned.back().written < before)
      planned.push_back({std::nextafter(time, planned.back().time), before, true});
    planned.push_back({time, written, true});
  }
  return planned;
}

bool Resampler::is_straight(const Instant& end, const double* at_end) {
  const double* at_start = &numbers_[numbers_.size() - width_];
  double* probed = &ahead_[width_];
  for (const double fraction : probes) {
    motion_(std::lerp(instants_.back().time, end.time, fraction), at_start, probed);
    for (const Strand& strand : strands_) {
      const std::size_t at = strand.offset;
      if (turns_too_far(strand, at_start + at, at_end + at) ||
          !is_near(strand, at_start + at, at_end + at, fraction, probed + at))
        return false;
    }
  }
  return true;
}

void Resampler::advance_to(const Instant& goal, std::size_t most_samples, const Breaks& breaks) {
  for (goals_.assign(1, goal); succeeded_ && !goals_.empty();) {
    const Instant end = goals_.back();
    motion_(end.time, instants_.empty() ? nullptr : &numbers_[numbers_.size() - width_], ahead_.data());
    succeeded_ = Numbers(ahead_.data(), static_cast<Eigen::Index>(width_)).cast<float>().allFinite() &&
                 instants_.size() < most_samples;
    const float start = instants_.empty() ? end.written : instants_.back().written;
    const float middle = start + (end.written - start) / 2;
    if (middle > start && middle < end.written && !is_straight(end, ahead_.data())) {
      succeeded_ = succeeded_ && breaks.spend(1, width_);
      goals_.push_back({origin_ + middle, middle, false});
      continue;
    }
    instants_.push_back(end);
    numbers_.insert(numbers_.end(), ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(width_));
    goals_.pop_back();
  }
}

const double* Resampler::sample(std::size_t index, const Strand& strand) const {
  return &numbers_[index * width_ + strand.offset];
}

bool Resampler::spans(const Strand& strand, std::size_t first, std::size_t last) const {
  if (turns_too_far(strand, sample(first, strand), sample(last, strand))) return false;
  const double start = instants_[first].written;
  for (std::size_t k = first + 1; k < last; ++k) {
    const double fraction = (instants_[k].written - start) / (instants_[last].written - start);
    if (!is_near(strand, sample(first, strand), sample(last, strand), fraction, sample(k, strand)))
      return false;
  }
  return true;
}

/// The samples at which the strand jumps, with the first and the last. Nothing if it moves in any other way.
std::optional<std::vector<std::size_t>> Resampler::steps_of(const Strand& strand) const {
  std::vector<std::size_t> kept{0};
  for (std::size_t k = 1; k < instants_.size(); ++k) {
    const double* held = sample(kept.back(), strand);
    const bool stays = is_near(strand, held, held, 0, sample(k, strand));
    if (!stays && !are_adjacent(instants_[k - 1].written, instants_[k].written)) return std::nullopt;
    if (!stays || k + 1 == instants_.size()) kept.push_back(k);
  }
  return kept;
}

/// Each line is made as long as it can be, by doubling and then by halving, in O(n log n) for all.
std::vector<std::size_t> Resampler::corners_of(std::span<const Strand> strands) const {
  std::vector<std::size_t> kept{0};
  while (kept.back() + 1 < instants_.size()) {
    const std::size_t first = kept.back();
    std::size_t good = first + 1;
    std::size_t bad = instants_.size();
    for (bool doubles = true; good + 1 < bad;) {
      const std::size_t tried = doubles ? std::min(2 * good - first, bad - 1) : (good + bad) / 2;
      const bool fits = std::all_of(strands.begin(), strands.end(),
                                    [&](const Strand& strand) { return spans(strand, first, tried); });
      (fits ? good : bad) = tried;
      doubles = doubles && fits;
    }
    kept.push_back(good);
  }
  return kept;
}

std::vector<double> Resampler::shared_times() const {
  std::vector<double> times;
  for (const std::size_t k : corners_of(strands_)) times.push_back(instants_[k].time);
  return times;
}

Keys Resampler::straight_keys(std::size_t strand) const {
  const Strand& own = strands_[strand];
  std::optional<std::vector<std::size_t>> kept = steps_of(own);
  Keys keys{kept ? Interpolation::step : Interpolation::linear};
  if (!kept) kept = corners_of({&own, 1});
  for (const std::size_t k : *kept) {
    const Numbers value = numbers_at(sample(k, own), own);
    const bool flips = own.is_rotation && !keys.values.empty() &&
                       value.dot(numbers_at(&keys.values[keys.values.size() - 4], own)) < 0;
    for (const double number : value) keys.values.push_back(flips ? -number : number);
    keys.times.push_back(instants_[k].written);
  }
  return keys;
}

/// Each cubic passes through the motion at a third and at two thirds of its time, and must fit every sample.
std::optional<Keys> Resampler::cubic_keys(const Strand& strand) const {
  Keys keys{Interpolation::bezier, {instants_[0].written}};
  const auto append = [&](const Eigen::VectorXd& values) {
    keys.values.insert(keys.values.end(), values.begin(), values.end());
  };
  const Eigen::VectorXd level = Eigen::VectorXd::Zero(static_cast<Eigen::Index>(strand.width));
  append(level);
  append(numbers_at(sample(0, strand), strand));
  std::vector<double> all(width_);
  for (std::size_t first = 0, last = 1; last < instants_.size(); ++last) {
    if (!instants_[last].is_break) continue;
    if (are_adjacent(instants_[first].written, instants_[last].written)) return std::nullopt;
    const double span = instants_[last].time - instants_[first].time;
    const auto value_at = [&](double fraction) -> Eigen::VectorXd {
      motion_(instants_[first].time + fraction * span, &numbers_[first * width_], all.data());
      return numbers_at(&all[strand.offset], strand);
    };
    const Numbers from = numbers_at(sample(first, strand), strand);
    const Numbers to = numbers_at(sample(last, strand), strand);
    const Eigen::VectorXd early = value_at(1.0 / 3);
    const Eigen::VectorXd late = value_at(2.0 / 3);
    const Eigen::VectorXd leaving = -5.5 * from + 9 * early - 4.5 * late + to;
    const Eigen::VectorXd arriving = 5.5 * to - 9 * late + 4.5 * early - from;
    for (std::size_t k = first + 1; k < last; ++k) {
      const double s = (instants_[k].time - instants_[first].time) / span;
      const auto cubic =
          from + (3 - 2 * s) * s * s * (to - from) + s * (1 - s) * ((1 - s) * leaving - s * arriving);
      if ((cubic - numbers_at(sample(k, strand), strand)).norm() > half_of_tolerance * strand.tolerance)
        return std::nullopt;
    }
    append(leaving / span);
    append(arriving / span);
    append(to);
    keys.times.push_back(instants_[last].written);
    first = last;
  }
  append(level);
  return numbers_at(keys.values.data(), {.width = keys.values.size()}).cast<float>().allFinite()
             ? std::optional(keys)
             : std::nullopt;
}

Keys Resampler::fewest_keys(std::size_t strand) const {
  Keys straight = straight_keys(strand);
  const auto breaks = static_cast<std::size_t>(std::count_if(
      instants_.begin(), instants_.end(), [](const Instant& instant) { return instant.is_break; }));
  if (strands_[strand].is_rotation || straight.times.size() <= breaks) return straight;
  return cubic_keys(strands_[strand]).value_or(std::move(straight));
}

}  // namespace daekit
