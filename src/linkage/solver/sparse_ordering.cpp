// The part of a SparseSystem that depends only on which unknowns each block has.
#include <Eigen/OrderingMethods>
#include <Eigen/SparseCore>
#include <algorithm>
#include <numeric>

#include "linkage/solver/sparse_system.hpp"

namespace daekit::linkage {

std::size_t SparseSystem::add_block(std::size_t rows, std::vector<std::uint32_t> unknowns, double weight) {
  const std::size_t start = entries_.size();
  entries_.resize(start + rows * (unknowns.size() + 1));
  blocks_.push_back({rows, std::move(unknowns), weight, start, {}});
  return blocks_.size() - 1;
}

std::vector<std::uint32_t> SparseSystem::elimination_order(std::size_t unknowns) const {
  std::vector<std::uint32_t> order(unknowns);
  std::iota(order.begin(), order.end(), 0);
  if (blocks_.size() < 2 || unknowns == 0) return order;

  std::vector<Eigen::Triplet<float>> pairs;
  pairs.reserve(unknowns + entries_.size());
  for (const std::uint32_t unknown : order) pairs.emplace_back(unknown, unknown, 1);
  for (const Block& block : blocks_) {
    for (std::size_t a = 0; a < block.unknowns.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) pairs.emplace_back(block.unknowns[a], block.unknowns[b], 1);
    }
  }
  Eigen::SparseMatrix<float> graph(static_cast<int>(unknowns), static_cast<int>(unknowns));
  graph.setFromTriplets(pairs.begin(), pairs.end());
  Eigen::AMDOrdering<int>::PermutationType permutation;
  Eigen::AMDOrdering<int>()(graph, permutation);
  std::copy_n(permutation.indices().data(), unknowns, order.begin());
  return order;
}

void SparseSystem::form_fronts(const std::vector<std::uint32_t>& order) {
  std::vector<std::uint32_t> turn_of(order.size());
  for (std::uint32_t turn = 0; turn < order.size(); ++turn) turn_of[order[turn]] = turn;
  const auto earlier = [&](std::uint32_t a, std::uint32_t b) { return turn_of[a] < turn_of[b]; };

  // Each block, and each finished front, waits for the first of its unknowns that is still to be eliminated.
  std::vector<std::vector<std::uint32_t>> waiting_blocks(order.size());
  std::vector<std::vector<std::uint32_t>> waiting_fronts(order.size());
  for (std::uint32_t k = 0; k < blocks_.size(); ++k) {
    const std::vector<std::uint32_t>& unknowns = blocks_[k].unknowns;
    if (!unknowns.empty())
      waiting_blocks[*std::min_element(unknowns.begin(), unknowns.end(), earlier)].push_back(k);
  }

  std::vector<std::uint32_t> arriving;
  for (const std::uint32_t unknown : order) {
    arriving.assign(1, unknown);
    for (const std::uint32_t k : waiting_blocks[unknown]) {
      arriving.insert(arriving.end(), blocks_[k].unknowns.begin(), blocks_[k].unknowns.end());
    }
    std::vector<std::uint32_t>& children = waiting_fronts[unknown];
    std::span<const std::uint32_t> rest;
    for (const std::uint32_t k : children) {
      rest = std::span(fronts_[k].unknowns).subspan(fronts_[k].own);
      arriving.insert(arriving.end(), rest.begin(), rest.end());
    }
    std::sort(arriving.begin(), arriving.end(), earlier);
    arriving.erase(std::unique(arriving.begin(), arriving.end()), arriving.end());

    // The latest front eliminates this unknown too, if it need not grow for that.
    if (!children.empty() && children.back() + 1 == fronts_.size() && rest.size() == arriving.size()) {
      children.pop_back();
    } else {
      fronts_.emplace_back().unknowns = arriving;
    }
    Front& front = fronts_.back();
    front.children.insert(front.children.end(), children.begin(), children.end());
    front.blocks.insert(front.blocks.end(), waiting_blocks[unknown].begin(), waiting_blocks[unknown].end());
    if (++front.own < front.unknowns.size()) {
      waiting_fronts[front.unknowns[front.own]].push_back(static_cast<std::uint32_t>(fronts_.size() - 1));
    }
  }
}

void SparseSystem::analyse(std::size_t unknowns) {
  form_fronts(elimination_order(unknowns));
  std::vector<std::uint32_t> place_of(unknowns);
  std::size_t storage = 0;
  for (Front& front : fronts_) {
    const std::size_t size = front.unknowns.size();
    for (std::uint32_t place = 0; place < size; ++place) place_of[front.unknowns[place]] = place;
    for (const std::uint32_t k : front.blocks) {
      for (const std::uint32_t unknown : blocks_[k].unknowns) blocks_[k].places.push_back(place_of[unknown]);
    }
    for (const std::uint32_t k : front.children) {
      Front& child = fronts_[k];
      for (const std::uint32_t unknown : std::span(child.unknowns).subspan(child.own)) {
        child.places.push_back(place_of[unknown]);
      }
    }
    front.start = storage;
    storage += size * (size + 1);
    row_.resize(std::max(row_.size(), size + 1));
  }
  triangles_.resize(storage);
  pivots_.resize(unknowns);
}

}  // namespace daekit::linkage
