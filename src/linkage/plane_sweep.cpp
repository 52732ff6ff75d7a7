// The one-pass sweep of Hertel and Mehlhorn. A line moves up through the corners. Each stretch of it that is
// inside the polygon keeps its front: the chain of corners that borders what is already covered.
#include "linkage/plane_sweep.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <set>
#include <tuple>

namespace daekit {
namespace {

class PlaneSweep {
 public:
  explicit PlaneSweep(std::span<const PlanePoint> points)
      : points_(points), active_(LeftOf{points}), bends_left_(points.size()) {}

  std::vector<std::uint32_t> run(std::span<const std::uint32_t> ring_sizes) {
    sort_corners();
    collect_segments(ring_sizes);
    auto segment = segments_.begin();
    for (const std::uint32_t corner : order_) {
      heads_.clear();
      for (; segment != segments_.end() && segment->first == corner; ++segment)
        heads_.push_back(segment->second);
      if (heads_.empty() && arrivals_[corner] == 0) continue;
      if (!visit(corner)) return {};
    }
    return std::move(triangles_);
  }

 private:
  static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

  struct FrontNode {
    std::uint32_t corner;
    std::uint32_t left = none;
    std::uint32_t right = none;
  };

  /// An edge that the line cuts, directed upward.
  struct Edge {
    std::uint32_t tail;
    std::uint32_t head;
    bool opens;                     ///< The inside is on its right.
    mutable std::uint32_t node;     ///< Its end of the front.
    mutable std::uint32_t highest;  ///< Of an opening edge: the node that was last added to the front.
  };

  /// Edges are all equivalent, so each stays where it is inserted. Only corners are searched for.
  struct LeftOf {
    using is_transparent = void;
    bool operator()(const Edge& /*a*/, const Edge& /*b*/) const { return false; }
    bool operator()(const Edge& edge, std::uint32_t corner) const {
      return edge.head != corner && signed_area(points[edge.tail], points[edge.head], points[corner]) < 0;
    }
    std::span<const PlanePoint> points;
  };
  using Edges = std::multiset<Edge, LeftOf>;
  using EdgeAt = Edges::const_iterator;

  [[nodiscard]] double area(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    return signed_area(points_[a], points_[b], points_[c]);
  }

  void sort_corners() {
    order_.resize(points_.size());
    std::iota(order_.begin(), order_.end(), 0U);
    std::stable_sort(order_.begin(), order_.end(), [&](std::uint32_t a, std::uint32_t b) {
      return std::tie(points_[a].y, points_[a].x) < std::tie(points_[b].y, points_[b].x);
    });
    rank_.resize(points_.size());
    for (std::uint32_t k = 0, first = 0; k < order_.size(); ++k) {
      const PlanePoint& point = points_[order_[k]];
      if (point.x != points_[order_[first]].x || point.y != points_[order_[first]].y) first = k;
      rank_[order_[k]] = first;
    }
  }

  void collect_segments(std::span<const std::uint32_t> ring_sizes) {
    arrivals_.resize(points_.size());
    std::uint32_t start = 0;
    for (const std::uint32_t size : ring_sizes) {
      for (std::uint32_t k = 0; k < size; ++k) {
        const auto [low, high] = std::minmax(rank_[start + k], rank_[start + (k + 1) % size]);
        if (low == high) continue;
        segments_.emplace_back(order_[low], order_[high]);
        ++arrivals_[order_[high]];
      }
      start += size;
    }
    std::sort(segments_.begin(), segments_.end(),
              [&](const auto& a, const auto& b) { return rank_[a.first] < rank_[b.first]; });
  }

  /// The edges that end at the corner or pass through it, and any that lie between those.
  bool find_edges(std::uint32_t corner, EdgeAt& first, EdgeAt& last) {
    std::uint32_t missing = arrivals_[corner];
    first = last = active_.lower_bound(corner);
    for (; last != active_.end() && (last->head == corner || area(last->tail, last->head, corner) == 0);
         ++last) {
      if (last->head == corner) {
        --missing;
      } else if (bends_left_-- == 0) {
        return false;
      }
    }
    for (EdgeAt left = first, right = last; missing > 0;) {
      if (bends_left_-- == 0) return false;
      if (left != active_.begin() && (--left)->head == corner) {
        first = left;
        --missing;
      }
      if (right != active_.end() && (right++)->head == corner) {
        last = right;
        --missing;
      }
    }
    return true;
  }

  std::uint32_t add_node(FrontNode node) {
    nodes_.push_back(node);
    return static_cast<std::uint32_t>(nodes_.size() - 1);
  }

  /// Adds a corner beyond the left `end` of a front, and covers what it can see.
  std::uint32_t extend_left(std::uint32_t end, std::uint32_t corner) {
    while (nodes_[end].right != none && cover(corner, nodes_[end].corner, nodes_[nodes_[end].right].corner)) {
      end = nodes_[end].right;
    }
    const std::uint32_t added = add_node({corner, none, end});
    return nodes_[end].left = added;
  }

  std::uint32_t extend_right(std::uint32_t end, std::uint32_t corner) {
    while (nodes_[end].left != none && cover(nodes_[nodes_[end].left].corner, nodes_[end].corner, corner)) {
      end = nodes_[end].left;
    }
    const std::uint32_t added = add_node({corner, end, none});
    return nodes_[end].right = added;
  }

  bool cover(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (area(a, b, c) <= 0) return false;
    triangles_.insert(triangles_.end(), {a, b, c});
    return true;
  }

  bool visit(std::uint32_t corner) {
    EdgeAt first;
    EdgeAt last;
    if (!find_edges(corner, first, last)) return false;
    const Edge* opening = first != active_.begin() && std::prev(first)->opens ? &*std::prev(first) : nullptr;

    // The corner's nodes in the fronts on its left and on its right.
    std::uint32_t on_left = none;
    std::uint32_t on_right = none;
    if (opening && first == last) {  // It splits a front in two.
      const std::uint32_t highest = opening->highest;
      const std::uint32_t twin = add_node({nodes_[highest].corner, none, nodes_[highest].right});
      (nodes_[twin].right == none ? last->node : nodes_[nodes_[twin].right].left) = twin;
      on_left = extend_right(highest, corner);
      on_right = extend_left(twin, corner);
    }
    for (EdgeAt edge = first; edge != last; ++edge) {
      if (edge->opens) {
        on_right = extend_left(edge->node, corner);
      } else if (edge == first) {
        on_left = extend_right(edge->node, corner);
      }
      if (edge->head != corner) heads_.push_back(edge->head);
    }
    active_.erase(first, last);

    if (opening) opening->highest = on_left;
    if (opening && heads_.empty()) {  // It joins two fronts.
      nodes_[on_left].right = nodes_[on_right].right;
      nodes_[nodes_[on_right].right].left = on_left;
    }
    if (heads_.size() > 1) {
      std::stable_sort(heads_.begin(), heads_.end(),
                       [&](std::uint32_t a, std::uint32_t b) { return area(corner, a, b) < 0; });
    }
    bool opens = opening == nullptr;
    std::uint32_t node = on_left;
    for (std::size_t k = 0; k < heads_.size(); ++k, opens = !opens) {
      if (opens) node = k + 1 == heads_.size() ? on_right : add_node({corner});
      active_.insert(last, {corner, heads_[k], opens, node, node});
    }
    return true;
  }

  std::span<const PlanePoint> points_;
  std::vector<std::uint32_t> order_;  ///< The corners from the bottom up.
  std::vector<std::uint32_t>
      rank_;  ///< For each corner, the place in `order_` of the first that is at its point.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> segments_;  ///< Tail and head, by tail.
  std::vector<std::uint32_t> arrivals_;  ///< For each corner, the edges that end there.
  std::vector<std::uint32_t> heads_;     ///< Of the edges that leave the current corner.
  Edges active_;
  std::vector<FrontNode> nodes_;
  std::vector<std::uint32_t> triangles_;
  std::size_t bends_left_;
};

}  // namespace

std::vector<std::uint32_t> sweep_rings(std::span<const PlanePoint> points,
                                       std::span<const std::uint32_t> ring_sizes) {
  return PlaneSweep(points).run(ring_sizes);
}

}  // namespace daekit
