#include "formats/html/sliders.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "linkage/internal/dofs.hpp"
#include "scene/extent.hpp"
#include "scene/joint_player.hpp"

namespace daekit {
namespace {

// In radians, or relative to the mechanism's size.
constexpr double longest_step = 0.05;
constexpr double shortest_step = 1e-4;
constexpr double longest_leap = 0.15;

/// Enough for 1,000 radians, or for 100 in a large mechanism.
int most_steps(const Linkage& linkage) {
  return static_cast<int>(std::clamp<std::size_t>(500'000 / linkage.joints().size(), 2000, 20'000));
}

}  // namespace

Sliders::Sliders(Linkage linkage)
    : linkage_(std::move(linkage)),
      initial_values_(all_values(linkage_)),
      kinematics_(linkage_),
      size_(size_of(rough_bounds(linkage_, world_poses(linkage_)), linkage_)) {
  if (!linkage_.closures().empty()) solver_.emplace(linkage_);
}

RestOutcome Sliders::come_to_rest() {
  const Rest rest = find_rest(linkage_, held_);
  if (rest.outcome == RestOutcome::found) set_all_values(linkage_, rest.solution.values);
  return rest.outcome;
}

void Sliders::reset() {
  held_.clear();
  set_all_values(linkage_, initial_values_);
}

void Sliders::restore(std::span<const double> values) {
  held_.clear();
  set_all_values(linkage_, values);
  settle(linkage_);
}

void Sliders::play(const Clip& clip, double time) {
  restore(JointPlayer(linkage_, clip).values_at(std::min(clip.start + time, clip.end)));
  if (!solver_ || clip.channels.empty()) return;
  // Between two keys the loops are slightly open.
  SolveRequest request{.restarts = 0};
  for (const JointId joint : linkage_.joints()) {
    for (DofId dof{joint}; dof.index < linkage_[joint].mobility.size(); ++dof.index) {
      const Dof& own = linkage_[dof];
      if (is_set(own.lock) || is_set(own.target)) request.set.push_back({dof, own.value});
    }
  }
  solver_->start_from(all_values(linkage_));
  const Solution& solution = solver_->solve(request);
  if (solution.converged && is_near(solution.values)) set_all_values(linkage_, solution.values);
}

bool Sliders::is_near(std::span<const double> values) {
  const Poses before = world_poses(linkage_);
  const Poses& after = kinematics_.update(values);
  for (const LinkId link : linkage_.links()) {
    const Vector6d leap = to_components(before[link].inverse() * after[link]);
    if (leap.head<3>().norm() > longest_leap * size_ || leap.tail<3>().norm() > longest_leap) return false;
  }
  return true;
}

const Solution& Sliders::attempt(std::vector<Setting> held, Setting moved) {
  held.push_back(moved);
  solver_->start_from(all_values(linkage_));
  return solver_->solve({.set = std::move(held)});
}

std::vector<Setting> Sliders::idle_actuators(DofId moved) const {
  std::vector<Setting> idle;
  for (const JointId joint : linkage_.joints()) {
    const DofId id{joint};
    const Dof& dof = linkage_[id];
    const bool actuator = linkage_[joint].mobility.size() == 1 && !linkage_.is_closure(joint) &&
                          is_set(dof.lower) && is_set(dof.upper) && linkage_.coupling(id) == nullptr;
    const auto sets_it = [id](const Setting& setting) { return setting.dof == id; };
    if (actuator && id != moved && std::none_of(held_.begin(), held_.end(), sets_it))
      idle.push_back({id, dof.value});
  }
  return idle;
}

MoveOutcome Sliders::step(Setting wanted, Grip grip) {
  std::vector<Setting> kept = held_;
  // Let go of those that have locks, and they would spring back to them.
  if (grip == Grip::locked)
    std::erase_if(kept, [this](const Setting& setting) { return !is_set(linkage_[setting.dof].lock); });
  std::vector<Setting> still = grip == Grip::actuators ? idle_actuators(wanted.dof) : std::vector<Setting>();
  still.insert(still.end(), kept.begin(), kept.end());
  const Solution& solution = attempt(std::move(still), wanted);
  if (solution.singular) return MoveOutcome::singular;
  if (!solution.converged || !is_near(solution.values)) return MoveOutcome::blocked;
  set_all_values(linkage_, solution.values);
  held_ = std::move(kept);
  return MoveOutcome::arrived;
}

MoveOutcome Sliders::slide(Setting wanted, Grip grip, int& steps_left) {
  const double unit = is_angle(linkage_, wanted.dof) ? 1 : size_;
  const auto remaining = [&] { return std::abs(wanted.value - linkage_[wanted.dof].value) / unit; };
  std::vector<double> before_last = all_values(linkage_);
  double last = 0;
  const auto step_by = [&](double length) {
    std::vector<double> before = all_values(linkage_);
    const double from = linkage_[wanted.dof].value;
    const MoveOutcome outcome =
        step({wanted.dof, std::clamp(wanted.value, from - length * unit, from + length * unit)}, grip);
    if (outcome == MoveOutcome::arrived) std::tie(before_last, last) = std::pair(std::move(before), length);
    return outcome;
  };
  for (double length = longest_step; remaining() > 0; --steps_left) {
    if (steps_left <= 0) return MoveOutcome::too_far;
    length = std::min(length, 1.001 * remaining());
    MoveOutcome outcome = step_by(length);
    length = outcome == MoveOutcome::arrived ? std::min(1.5 * length, longest_step) : length / 2;
    // A grip that allows no motion at all is not worth the halving.
    if (outcome != MoveOutcome::arrived && length >= shortest_step) outcome = step_by(shortest_step);
    if (outcome == MoveOutcome::arrived) continue;
    // The last step may have ended just where two assemblies meet, and the way back is then either.
    set_all_values(linkage_, before_last);
    if (last > shortest_step) step_by(last - shortest_step);
    return outcome;
  }
  return MoveOutcome::arrived;
}

MoveOutcome Sliders::move(DofId dof, double value) {
  const Setting wanted{dof, value};
  std::erase_if(held_, [&](const Setting& setting) { return setting.dof == dof; });
  if (!solver_) {
    return set_values(linkage_, {&held_.emplace_back(wanted), 1}).empty() ? MoveOutcome::arrived
                                                                          : MoveOutcome::blocked;
  }
  if (std::exchange(is_reframed_, false)) {
    kinematics_ = ForwardKinematics(linkage_);
    solver_.emplace(linkage_);
    for (Setting& setting : held_) setting.value = linkage_[setting.dof].value;
  }

  constexpr std::array grips{Grip::actuators, Grip::moved, Grip::locked};
  const Setting stay{dof, linkage_[dof].value};
  MoveOutcome outcome = MoveOutcome::blocked;
  if (std::any_of(grips.begin(), grips.end(),
                  [&](Grip grip) { return step(stay, grip) == MoveOutcome::arrived; })) {
    int steps_left = most_steps(linkage_);
    for (const Grip grip : grips) {
      if (outcome == MoveOutcome::blocked) outcome = slide(wanted, grip, steps_left);
    }
  } else {  // The loops are open, so there is no way to keep to.
    const Solution& solution = attempt(held_, wanted);
    set_all_values(linkage_, solution.values);
    if (solution.converged) outcome = MoveOutcome::arrived;
  }
  held_.push_back({dof, linkage_[dof].value});
  return outcome;
}

}  // namespace daekit
