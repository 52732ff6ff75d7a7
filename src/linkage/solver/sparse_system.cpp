#include "linkage/solver/sparse_system.hpp"

#include <algorithm>
#include <cmath>

namespace daekit::linkage {
namespace {

/// Smaller coefficients are what rounding leaves of equations that repeat.
constexpr double rounding_residue = 1e-14;

/// Rotates one weighted equation into a triangle, without square roots (Gentleman's method).
void absorb_row(double* triangle, std::size_t size, double* row, double weight) {
  for (std::size_t i = 0; i < size && weight > 0; ++i, triangle += size + 1) {
    const double x = row[i];
    if (std::abs(x) < rounding_residue) continue;
    const double pivot = triangle[i] + weight * x * x;
    const double keep = triangle[i] / pivot;
    const double take = weight * x / pivot;
    triangle[i] = pivot;
    weight *= keep;
    for (std::size_t j = i + 1; j <= size; ++j) {
      const double above = triangle[j];
      triangle[j] = keep * above + take * row[j];
      row[j] -= x * above;
    }
  }
}

using DenseRows = std::vector<std::vector<double>>;

/// Clears the columns from `first` up to `last` by Gaussian elimination with complete pivoting. Takes the
/// pivot rows out of `rows` and returns them.
DenseRows eliminate_columns(DenseRows& rows, std::size_t first, std::size_t last, double negligible) {
  DenseRows pivot_rows;
  while (true) {
    double largest = negligible;
    std::size_t best_row = rows.size();
    std::size_t best_column = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (std::size_t j = first; j < last; ++j) {
        if (std::abs(rows[i][j]) > largest) {
          largest = std::abs(rows[i][j]);
          best_row = i;
          best_column = j;
        }
      }
    }
    if (best_row == rows.size()) return pivot_rows;
    std::swap(rows[best_row], rows.back());
    const std::vector<double>& pivot = pivot_rows.emplace_back(std::move(rows.back()));
    rows.pop_back();
    for (std::vector<double>& row : rows) {
      if (row[best_column] == 0) continue;
      const double factor = row[best_column] / pivot[best_column];
      for (std::size_t j = first; j < row.size(); ++j) row[j] -= factor * pivot[j];
      row[best_column] = 0;
    }
  }
}

}  // namespace

std::span<double> SparseSystem::entries(std::size_t block) {
  const Block& found = blocks_[block];
  return {entries_.data() + found.start, found.rows * (found.unknowns.size() + 1)};
}

void SparseSystem::factor(const Front& front, std::span<const Pull> pulls) {
  const std::size_t size = front.unknowns.size();
  double* triangle = &triangles_[front.start];
  double* row = row_.data();
  std::fill_n(triangle, size * (size + 1), 0.0);
  for (std::size_t i = 0; i < front.own; ++i) {
    triangle[i * (size + 1) + i] = pulls[front.unknowns[i]].weight;
    triangle[i * (size + 1) + size] = pulls[front.unknowns[i]].value;
  }
  for (const std::uint32_t k : front.blocks) {
    const Block& block = blocks_[k];
    const double* entry = &entries_[block.start];
    for (std::size_t i = 0; i < block.rows; ++i) {
      std::fill_n(row, size, 0.0);
      for (const std::uint32_t place : block.places) row[place] = *entry++;
      row[size] = *entry++;
      absorb_row(triangle, size, row, block.weight);
    }
  }
  for (const std::uint32_t k : front.children) {
    const Front& child = fronts_[k];
    const std::size_t width = child.unknowns.size();
    for (std::size_t i = child.own; i < width; ++i) {
      const double* source = &triangles_[child.start + i * (width + 1)];
      if (source[i] == 0) continue;
      std::fill_n(row, size, 0.0);
      row[child.places[i - child.own]] = 1;
      for (std::size_t j = i + 1; j < width; ++j) row[child.places[j - child.own]] = source[j];
      row[size] = source[width];
      absorb_row(triangle, size, row, source[i]);
    }
  }
}

void SparseSystem::solve(std::span<const Pull> pulls, std::span<double> solution) {
  for (const Front& front : fronts_) factor(front, pulls);
  for (std::size_t f = fronts_.size(); f-- > 0;) {
    const Front& front = fronts_[f];
    const std::size_t size = front.unknowns.size();
    for (std::size_t i = front.own; i-- > 0;) {
      const double* row = &triangles_[front.start + i * (size + 1)];
      double value = row[size];
      for (std::size_t j = i + 1; j < size; ++j) value -= row[j] * solution[front.unknowns[j]];
      solution[front.unknowns[i]] = value;
      pivots_[front.unknowns[i]] = row[i];
    }
  }
}

std::size_t SparseSystem::nullity(double negligible) const {
  // The pivots of QR decay along a chain, as its stiffness does; those of Gaussian elimination do not.
  std::size_t rank = 0;
  std::vector<DenseRows> handed_on(fronts_.size());
  for (std::size_t f = 0; f < fronts_.size(); ++f) {
    const Front& front = fronts_[f];
    DenseRows rows;
    const auto add_row = [&](const double* source, const std::vector<std::uint32_t>& places) {
      std::vector<double>& row = rows.emplace_back(front.unknowns.size());
      for (const std::uint32_t place : places) row[place] = *source++;
    };
    for (const std::uint32_t k : front.blocks) {
      const Block& block = blocks_[k];
      for (std::size_t i = 0; i < block.rows; ++i) {
        add_row(&entries_[block.start + i * (block.unknowns.size() + 1)], block.places);
      }
    }
    for (const std::uint32_t k : front.children) {
      for (const std::vector<double>& row : handed_on[k]) add_row(&row[fronts_[k].own], fronts_[k].places);
      handed_on[k].clear();
    }
    rank += eliminate_columns(rows, 0, front.own, negligible).size();
    handed_on[f] = eliminate_columns(rows, front.own, front.unknowns.size(), negligible);
  }
  return pivots_.size() - rank;
}

}  // namespace daekit::linkage
