// Weighted sparse least squares, by multifrontal QR.
#pragma once

#include "linkage/solver/elimination.hpp"

namespace daekit::linkage {

/// Linear equations in dense blocks, each over a few of the unknowns. Orthogonal factoring lets weights
/// differ by tens of orders of magnitude, and lets equations repeat. Time and memory are linear in the number
/// of blocks wherever their graph has small separators, as chains, trusses and stars do.
class SparseSystem {
 public:
  /// What one unknown should be, and how much that matters.
  struct Pull {
    double weight = 0;
    double value = 0;
  };

  /// Declares `rows` equations over distinct unknowns. Blocks are numbered from 0.
  std::size_t add_block(std::size_t rows, std::vector<std::uint32_t> unknowns, double weight);
  /// Orders the elimination. Call it once, after the last `add_block`.
  void analyse(std::size_t unknowns);

  /// The block's rows, one after another: a coefficient for each of its unknowns, then the right-hand side.
  /// Coefficients should be scaled to about 1.
  [[nodiscard]] std::span<double> entries(std::size_t block);

  /// Minimises the weighted squared errors of the equations and of one pull for each unknown.
  void solve(std::span<const Pull> pulls, std::span<double> solution);
  /// For each unknown, how firmly the last solve determined it. Some fall towards 0 near a singularity.
  [[nodiscard]] const std::vector<double>& pivots() const { return pivots_; }

  /// Of the coefficients as they are, with the rows in the order of their blocks. Axes that a file's rounding
  /// has tilted still count as parallel.
  [[nodiscard]] Elimination eliminate() const;

 private:
  struct Block {
    std::size_t rows = 0;
    std::vector<std::uint32_t> unknowns;
    double weight = 1;
    std::size_t start = 0;              ///< In `entries_`.
    std::vector<std::uint32_t> places;  ///< Of its unknowns in its front.
  };
  /// A dense problem that eliminates its first `own` unknowns and hands equations in the rest to its parent.
  struct Front {
    std::vector<std::uint32_t> unknowns;
    std::size_t own = 0;
    std::vector<std::uint32_t> blocks;
    std::vector<std::uint32_t> children;
    std::vector<std::uint32_t> places;  ///< Of the rest in the parent.
    std::size_t start = 0;              ///< In `triangles_`.
  };

  [[nodiscard]] std::vector<std::uint32_t> elimination_order(std::size_t unknowns) const;
  void form_fronts(const std::vector<std::uint32_t>& order);
  void factor(const Front& front, std::span<const Pull> pulls);

  std::vector<Block> blocks_;
  std::vector<double> entries_;
  std::vector<Front> fronts_;  ///< Each before its parent.
  /// For each front of n unknowns, n rows of n + 1: a triangle with a unit diagonal, whose place holds the
  /// row's weight instead, and the right-hand side.
  std::vector<double> triangles_;
  std::vector<double> row_;
  std::vector<double> pivots_;
};

}  // namespace daekit::linkage
