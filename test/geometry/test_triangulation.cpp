#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "linkage/internal/triangulate.hpp"
#include "test/support/catch.hpp"

namespace {

using Ring = std::vector<std::array<float, 2>>;
using Rings = std::vector<Ring>;

double ring_area(const Ring& ring) {
  double twice = 0;
  for (std::size_t k = 0; k < ring.size(); ++k) {
    const auto& a = ring[k];
    const auto& b = ring[(k + 1) % ring.size()];
    twice += double{a[0]} * b[1] - double{a[1]} * b[0];
  }
  return twice / 2;
}

struct Cover {
  std::size_t expected_triangles = 0;
  std::size_t triangles = 0;
  double forward_area = 0;  ///< Of the triangles that wind as the outline does.
  double backward_area = 0;
};

/// Triangulates the rings in the plane of two axes.
Cover cover_of(const Rings& rings, int x_axis = 0, int y_axis = 1) {
  std::vector<Eigen::Vector3f> positions;
  std::vector<std::uint32_t> sizes;
  for (const Ring& ring : rings) {
    sizes.push_back(static_cast<std::uint32_t>(ring.size()));
    for (const auto& point : ring) {
      Eigen::Vector3f& position = positions.emplace_back(7, 7, 7);
      position[x_axis] = point[0];
      position[y_axis] = point[1];
    }
  }
  std::vector<std::uint32_t> corners(positions.size());
  std::iota(corners.begin(), corners.end(), 0U);
  std::vector<std::uint32_t> indices;
  daekit::triangulate({corners, sizes}, positions, indices);

  Cover cover{positions.size() + 2 * rings.size() - 4, indices.size() / 3};
  const double winding = ring_area(rings[0]) < 0 ? -1 : 1;
  for (std::size_t k = 0; k < indices.size(); k += 3) {
    Ring triangle;
    for (std::size_t c = k; c < k + 3; ++c) {
      triangle.push_back({positions.at(indices[c])[x_axis], positions.at(indices[c])[y_axis]});
    }
    const double area = winding * ring_area(triangle);
    (area > 0 ? cover.forward_area : cover.backward_area) += std::abs(area);
  }
  return cover;
}

bool covers_exactly(const Rings& rings, int x_axis = 0, int y_axis = 1) {
  double area = 2 * std::abs(ring_area(rings[0]));
  for (const Ring& ring : rings) area -= std::abs(ring_area(ring));
  const Cover cover = cover_of(rings, x_axis, y_axis);
  return cover.triangles == cover.expected_triangles && cover.backward_area < 1e-9 * (1 + area) &&
         std::abs(cover.forward_area - area) < 1e-9 * (1 + area);
}

Ring square(float x, float y, float size) {
  return {{x, y}, {x + size, y}, {x + size, y + size}, {x, y + size}};
}

/// Corners at even angles and random distances, on a grid that makes many of them line up.
Ring random_star(std::mt19937& random, int corners, float x, float y, int inner, int outer) {
  Ring ring;
  for (int k = 0; k < corners; ++k) {
    const double radius = inner + static_cast<double>(random() % static_cast<unsigned>(outer - inner));
    const double angle = 2 * std::numbers::pi * k / corners;
    ring.push_back({x + std::round(static_cast<float>(radius * std::cos(angle))),
                    y + std::round(static_cast<float>(radius * std::sin(angle)))});
  }
  return ring;
}

}  // namespace

TEST_CASE("polygons are covered exactly from any first corner, in either winding and in any plane") {
  const std::vector<std::pair<const char*, Rings>> shapes{
      {"dart", {{{0, 0}, {4, 2}, {0, 4}, {1, 2}}}},
      {"L", {{{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}}}},
      {"H",
       {{{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 2}, {1, 2}, {1, 3}, {0, 3}}}},
      {"corners in line", {{{0, 0}, {1, 0}, {2, 0}, {2, 2}, {1, 1}, {0, 2}, {0, 1}}}},
      {"repeated reflex corner", {{{0, 0}, {4, 2}, {0, 4}, {1, 2}, {1, 2}}}},
      {"closed ring", {{{0, 0}, {4, 2}, {0, 4}, {1, 2}, {0, 0}}}},
      {"spike", {{{0, 0}, {4, 0}, {4, 2}, {6, 2}, {4, 2}, {4, 4}, {0, 4}}}},
      {"keyhole", {{{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}}}},
      {"no area", {{{0, 0}, {1, 1}, {2, 2}, {3, 3}, {1, 1}}}},
      {"hole", {square(0, 0, 6), square(2, 2, 2)}},
      {"holes that touch", {square(0, 0, 6), square(1, 1, 2), square(3, 3, 2)}},
      {"holes that share an edge", {square(0, 0, 6), square(1, 1, 2), square(3, 1, 2)}},
      {"hole on a corner", {square(0, 0, 6), {{0, 0}, {3, 1}, {1, 3}}}},
      {"hole on an edge", {square(0, 0, 6), {{3, 0}, {4, 2}, {2, 2}}, {{6, 3}, {4, 4}, {5, 5}}}},
  };
  for (auto [name, rings] : shapes) {
    INFO(name);
    for (std::size_t turn = 0; turn < 2 * rings[0].size(); ++turn) {
      std::rotate(rings[0].begin(), rings[0].begin() + 1, rings[0].end());
      if (turn == rings[0].size()) std::reverse(rings[0].begin(), rings[0].end());
      CHECK((covers_exactly(rings, 0, 1) && covers_exactly(rings, 2, 1) && covers_exactly(rings, 2, 0)));
    }
  }
}

TEST_CASE("random stars with holes are covered exactly") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    Rings rings{random_star(random, 8 + trial % 40, 0, 0, 40, 80)};
    for (int hole = 0; hole < trial % 5; ++hole) {
      rings.push_back(random_star(random, 3 + trial % 9, hole % 2 ? 12 : -12, hole / 2 ? 12 : -12, 4, 11));
    }
    INFO(trial);
    CHECK(covers_exactly(rings));
  }
}

TEST_CASE("a long comb and a plate with many holes are covered exactly") {
  Ring comb{{20'000, -1}, {0, -1}};
  Rings plate{square(0, 0, 201)};
  for (int k = 0; k < 10'000; ++k) {
    const auto x = static_cast<float>(2 * k);
    comb.insert(comb.end(), {{x, 9}, {x + 1, 9}, {x + 1, 0}, {x + 2, 0}});
    const int row = k / 100;
    plate.push_back(square(static_cast<float>(1 + 2 * (k % 100)), static_cast<float>(1 + 2 * row), 1));
  }
  CHECK(covers_exactly({comb}));
  CHECK(covers_exactly(plate));
}

TEST_CASE("a small crossing spoils only its neighbourhood") {
  const Ring u_shape{{0, 0},     {50, 0},   {50.1F, -0.1F}, {49.9F, -0.1F}, {50.1F, 0.1F}, {100, 0},
                     {100, 100}, {90, 100}, {90, 10},       {10, 10},       {10, 100},     {0, 100}};
  const Cover cover = cover_of({u_shape});
  CHECK(cover.triangles == cover.expected_triangles);
  CHECK(cover.forward_area + cover.backward_area == Approx(2800).epsilon(0.01));
}

TEST_CASE("tangled rings still give the promised number of triangles") {
  std::mt19937 random(2);
  std::size_t wrong = 0;
  for (unsigned trial = 0; trial < 3000; ++trial) {
    Rings rings(1 + trial % 3, Ring(3 + trial % 17));
    const unsigned grid = 3 + trial % 50;
    for (Ring& ring : rings) {
      for (auto& point : ring)
        point = {static_cast<float>(random() % grid), static_cast<float>(random() % grid)};
    }
    const Cover cover = cover_of(rings);
    wrong += cover.triangles != cover.expected_triangles ? 1 : 0;
  }
  CHECK(wrong == 0);
}
