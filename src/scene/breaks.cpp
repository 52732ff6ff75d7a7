#include "scene/breaks.hpp"

#include <algorithm>
#include <cmath>

#include "scene/curves.hpp"

namespace daekit {
namespace {

// What takes about the time or the memory of one key of a node.
constexpr std::size_t breaks_in_a_key = 8;
constexpr std::size_t terms_in_a_key = 32;

double period_of(const Curve& curve) { return curve.times.back() - curve.times.front(); }

/// Which repeat of the keys plays at a time. The keys themselves are round 0.
double round_at(const Curve& curve, double time) {
  const double since = time - curve.times.front();
  const bool has_rounds = repeats(since < 0 ? curve.before : curve.after) && period_of(curve) > 0;
  return has_rounds ? std::floor(since / period_of(curve)) : 0;
}

}  // namespace

void Breaks::add(const Curve& curve) {
  ++terms_;
  const double first = round_at(curve, from_);
  const double later_rounds = std::max(round_at(curve, to_) - first, 0.0);
  repeated_keys_ += later_rounds * static_cast<double>(curve.times.size());
  are_too_many_ = are_too_many_ || std::isnan(repeated_keys_) || repeated_keys_ > most_repeated_keys ||
                  allowance_->is_exceeded();
  if (are_too_many_) return;
  const std::size_t before = breaks_.size();
  for (std::size_t round = 0; round <= static_cast<std::size_t>(later_rounds); ++round)
    add_round(curve, first + static_cast<double>(round));
  are_too_many_ = !allowance_->spend((breaks_.size() - before) / breaks_in_a_key);
}

void Breaks::add_round(const Curve& curve, double round) {
  const std::vector<double>& times = curve.times;
  const bool backwards =
      (round < 0 ? curve.before : curve.after) == Extrapolation::oscillate && std::fmod(round, 2) != 0;
  auto key = round == 0 ? std::lower_bound(times.begin(), times.end(), from_) : times.begin();
  for (; key != times.end() && (round != 0 || *key <= to_); ++key) {
    const double time = round * period_of(curve) + (backwards ? times.front() + (times.back() - *key) : *key);
    const auto index = static_cast<std::size_t>(key - times.begin());
    const bool jumps =
        index > 0 && (key[-1] == *key || interpolation_after(curve, index - 1) == Interpolation::step);
    if (time >= from_ && time <= to_) breaks_.push_back({time, jumps});
  }
}

std::vector<Breaks::Break> Breaks::take_sorted() {
  if (are_too_many_) return {};
  std::sort(breaks_.begin(), breaks_.end(), [](const Break& a, const Break& b) {
    return a.time != b.time ? a.time < b.time : a.jumps && !b.jumps;
  });
  const auto same_time = [](const Break& a, const Break& b) { return a.time == b.time; };
  breaks_.erase(std::unique(breaks_.begin(), breaks_.end(), same_time), breaks_.end());
  return std::move(breaks_);
}

bool Breaks::spend(std::size_t samples, std::size_t width) const {
  return allowance_->spend(samples * (1 + (width + terms_) / terms_in_a_key));
}

}  // namespace daekit
