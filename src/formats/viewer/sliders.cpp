#include "formats/viewer/sliders.hpp"

#include <algorithm>

namespace daekit {

Sliders::Sliders(Linkage linkage) : linkage_(std::move(linkage)), initial_values_(all_values(linkage_)) {
  if (!linkage_.closures().empty()) solver_.emplace(linkage_);
}

void Sliders::reset() {
  held_.clear();
  set_all_values(linkage_, initial_values_);
}

const Solution& Sliders::attempt(std::vector<Setting> held, Setting moved) {
  held.push_back(moved);
  solver_->start_from(all_values(linkage_));
  return solver_->solve({.set = std::move(held)});
}

bool Sliders::accept(std::vector<Setting> held, Setting moved) {
  const Solution& solution = attempt(held, moved);
  if (!solution.converged) return false;
  set_all_values(linkage_, solution.values);
  held_ = std::move(held);
  held_.push_back(moved);
  return true;
}

bool Sliders::move(DofId dof, double value) {
  const Setting wanted{dof, value};
  if (!solver_) return set_values(linkage_, {&wanted, 1}).empty();

  std::erase_if(held_, [dof](const Setting& setting) { return setting.dof == dof; });
  if (accept(held_, wanted)) return true;

  std::vector<Setting> locked = held_;  // Let go of these, and they would spring back to their locks.
  std::erase_if(locked, [this](const Setting& setting) { return !is_set(linkage_[setting.dof].lock); });
  if (locked.size() < held_.size() && accept(locked, wanted)) return true;

  double reached = linkage_[dof].value;
  if (!accept(locked, {dof, reached})) {  // It does not assemble even here: show the nearest miss.
    set_all_values(linkage_, attempt(locked, wanted).values);
    return false;
  }
  constexpr int halvings = 7;
  for (int i = 0; i < halvings; ++i) {
    const double middle = (reached + value) / 2;
    (accept(locked, {dof, middle}) ? reached : value) = middle;
  }
  return false;
}

}  // namespace daekit
