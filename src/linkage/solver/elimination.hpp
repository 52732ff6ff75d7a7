// The rank, the null space and exact solutions of sparse linear equations.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <vector>

namespace daekit::linkage {

/// Gaussian elimination with threshold pivoting. Its pivots do not decay along a chain, as those of QR do
/// with the chain's stiffness. Equations may repeat others, but for rounding.
class Elimination {
 public:
  struct Term {
    std::uint32_t unknown;
    double coefficient;
  };
  using Row = std::vector<Term>;

  /// `order` lists each unknown once, and should keep the fill low. Coefficients should be about 1, and what
  /// is left below `negligible` counts as 0.
  Elimination(std::vector<Row> rows, std::vector<std::uint32_t> order, double negligible);

  /// Those that the equations leave open. Their number is the dimension of the null space.
  [[nodiscard]] const std::vector<std::uint32_t>& free_unknowns() const { return free_; }
  /// The solution without a right-hand side in which this free unknown is 1, and the other free ones are 0.
  [[nodiscard]] Eigen::VectorXd null_vector(std::uint32_t free) const;
  /// The `x` with `rows * x = right` whose free unknowns are 0.
  [[nodiscard]] Eigen::VectorXd solve(Eigen::VectorXd right) const;
  /// A `y` with `rows^T * y = right`, which must be orthogonal to the null space.
  [[nodiscard]] Eigen::VectorXd solve_transposed(Eigen::VectorXd right) const;

 private:
  struct Pivot {
    std::uint32_t row;
    Term term;
  };
  /// `factor` times the row `source` was taken from the row `target`.
  struct Subtraction {
    std::uint32_t target;
    std::uint32_t source;
    double factor;
  };
  /// For each unknown, the rows that may have it and are not yet those of a pivot.
  using Columns = std::vector<std::vector<std::uint32_t>>;

  [[nodiscard]] Pivot choose_pivot(std::uint32_t unknown, std::span<const std::uint32_t> column,
                                   double largest) const;
  /// False if the unknown has no coefficient above `least`.
  bool eliminate(std::uint32_t unknown, double least, Columns& columns, std::vector<bool>& is_done);
  void subtract(const Subtraction& step, std::uint32_t unknown, Columns& columns);
  void substitute_back(const Eigen::VectorXd& right, Eigen::VectorXd& x) const;

  std::vector<Row> rows_;  ///< Each in the order of its unknowns.
  Eigen::Index unknowns_;
  double negligible_;
  std::vector<std::uint32_t> free_;
  std::vector<std::uint32_t> turns_;  ///< By unknown, its place in the order.
  std::vector<Pivot> pivots_;
  std::vector<Subtraction> subtractions_;
  Row merged_;
};

}  // namespace daekit::linkage
