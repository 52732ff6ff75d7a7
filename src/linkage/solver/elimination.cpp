#include "linkage/solver/elimination.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace daekit::linkage {
namespace {

/// A smaller coefficient is what rounding leaves of one that has cancelled.
constexpr double cancelled = 1e-14;

double coefficient_in(const Elimination::Row& row, std::uint32_t unknown) {
  const auto found = std::partition_point(
      row.begin(), row.end(), [&](const Elimination::Term& term) { return term.unknown < unknown; });
  return found != row.end() && found->unknown == unknown ? found->coefficient : 0;
}

}  // namespace

Elimination::Elimination(std::vector<Row> rows, std::vector<std::uint32_t> order, double negligible)
    : rows_(std::move(rows)),
      unknowns_(static_cast<Eigen::Index>(order.size())),
      negligible_(negligible),
      free_(std::move(order)),
      turns_(free_.size()) {
  for (std::uint32_t turn = 0; turn < free_.size(); ++turn) turns_[free_[turn]] = turn;
  Columns columns(free_.size());
  for (std::uint32_t k = 0; k < rows_.size(); ++k) {
    std::erase_if(rows_[k], [](const Term& term) { return std::abs(term.coefficient) < cancelled; });
    std::sort(rows_[k].begin(), rows_[k].end(),
              [](const Term& a, const Term& b) { return a.unknown < b.unknown; });
    for (const Term& term : rows_[k]) columns[term.unknown].push_back(k);
  }
  std::vector<bool> is_done(rows_.size());
  // An unknown with only weak coefficients waits, as it may well be the one to leave free.
  for (const double least : {100 * negligible, negligible}) {
    for (const std::uint32_t unknown : std::exchange(free_, {})) {
      if (!eliminate(unknown, least, columns, is_done)) free_.push_back(unknown);
    }
  }
}

/// Of the rows that are strong enough, it takes the one that ends first. Rows that repeat one another then
/// cancel where they meet, and are not carried to the end.
Elimination::Pivot Elimination::choose_pivot(std::uint32_t unknown, std::span<const std::uint32_t> column,
                                             double largest) const {
  Pivot best{};
  std::pair<std::uint32_t, double> least{std::numeric_limits<std::uint32_t>::max(), 0};
  for (const std::uint32_t row : column) {
    const double own = coefficient_in(rows_[row], unknown);
    if (std::abs(own) < largest / 10) continue;
    std::pair<std::uint32_t, double> cost{0, -std::abs(own)};
    for (const Term& term : rows_[row]) cost.first = std::max(cost.first, turns_[term.unknown]);
    if (cost < least) std::tie(least, best) = std::pair(cost, Pivot{row, {unknown, own}});
  }
  return best;
}

bool Elimination::eliminate(std::uint32_t unknown, double least, Columns& columns,
                            std::vector<bool>& is_done) {
  std::vector<std::uint32_t>& column = columns[unknown];
  std::erase_if(column, [&](std::uint32_t row) { return is_done[row]; });
  double largest = 0;
  for (const std::uint32_t row : column)
    largest = std::max(largest, std::abs(coefficient_in(rows_[row], unknown)));
  if (!(largest > least)) return false;
  const Pivot pivot = choose_pivot(unknown, column, largest);
  is_done[pivot.row] = true;
  pivots_.push_back(pivot);
  for (const std::uint32_t row : std::exchange(column, {})) {
    const double own = is_done[row] ? 0 : coefficient_in(rows_[row], unknown);
    if (own == 0) continue;
    subtract(subtractions_.emplace_back(Subtraction{row, pivot.row, own / pivot.term.coefficient}), unknown,
             columns);
    is_done[row] = std::all_of(rows_[row].begin(), rows_[row].end(),
                               [&](const Term& term) { return std::abs(term.coefficient) <= negligible_; });
  }
  return true;
}

void Elimination::subtract(const Subtraction& step, std::uint32_t unknown, Columns& columns) {
  Row& target = rows_[step.target];
  merged_.clear();
  auto own = target.begin();
  for (const Term& taken : rows_[step.source]) {
    while (own != target.end() && own->unknown < taken.unknown) merged_.push_back(*own++);
    const bool is_new = own == target.end() || own->unknown != taken.unknown;
    const double left = (is_new ? 0 : (own++)->coefficient) - step.factor * taken.coefficient;
    if (taken.unknown == unknown || std::abs(left) < cancelled) continue;
    merged_.push_back({taken.unknown, left});
    if (is_new) columns[taken.unknown].push_back(step.target);
  }
  merged_.insert(merged_.end(), own, target.end());
  target = merged_;
}

void Elimination::substitute_back(const Eigen::VectorXd& right, Eigen::VectorXd& x) const {
  for (std::size_t k = pivots_.size(); k-- > 0;) {
    const Pivot& pivot = pivots_[k];
    double value = right[pivot.row];
    for (const Term& term : rows_[pivot.row]) value -= term.coefficient * x[term.unknown];
    x[pivot.term.unknown] = value / pivot.term.coefficient;
  }
}

Eigen::VectorXd Elimination::null_vector(std::uint32_t free) const {
  Eigen::VectorXd x = Eigen::VectorXd::Unit(unknowns_, free);
  substitute_back(Eigen::VectorXd::Zero(static_cast<Eigen::Index>(rows_.size())), x);
  return x;
}

Eigen::VectorXd Elimination::solve(Eigen::VectorXd right) const {
  for (const Subtraction& step : subtractions_) right[step.target] -= step.factor * right[step.source];
  Eigen::VectorXd x = Eigen::VectorXd::Zero(unknowns_);
  substitute_back(right, x);
  return x;
}

Eigen::VectorXd Elimination::solve_transposed(Eigen::VectorXd right) const {
  Eigen::VectorXd y = Eigen::VectorXd::Zero(static_cast<Eigen::Index>(rows_.size()));
  for (const Pivot& pivot : pivots_) {
    y[pivot.row] = right[pivot.term.unknown] / pivot.term.coefficient;
    for (const Term& term : rows_[pivot.row]) right[term.unknown] -= term.coefficient * y[pivot.row];
  }
  for (std::size_t k = subtractions_.size(); k-- > 0;) {
    const Subtraction& step = subtractions_[k];
    y[step.source] -= step.factor * y[step.target];
  }
  return y;
}

}  // namespace daekit::linkage
