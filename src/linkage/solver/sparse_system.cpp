#include "linkage/solver/sparse_system.hpp"

#include <algorithm>
#include <cmath>

#include "linkage/solver/demands.hpp"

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

Elimination SparseSystem::eliminate() const {
  std::vector<Elimination::Row> rows;
  for (const Block& block : blocks_) {
    for (std::size_t i = 0; i < block.rows; ++i) {
      const double* entry = &entries_[block.start + i * (block.unknowns.size() + 1)];
      Elimination::Row& row = rows.emplace_back();
      row.reserve(block.unknowns.size());
      for (const std::uint32_t unknown : block.unknowns) row.push_back({unknown, *entry++});
    }
  }
  std::vector<std::uint32_t> order;
  for (const Front& front : fronts_) {
    const std::span own = std::span(front.unknowns).first(front.own);
    order.insert(order.end(), own.begin(), own.end());
  }
  return {std::move(rows), std::move(order), 10 * rounding_allowance};
}

}  // namespace daekit::linkage
