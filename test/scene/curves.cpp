#include <daekit/scene/animation.hpp>

#include "test/support/catch.hpp"

using namespace daekit;

TEST_CASE("outside its keys, a curve does what it is told") {
  using enum Extrapolation;
  const auto [behaviour, early, late] =
      GENERATE(table<Extrapolation, double, double>({{constant, 1, 3},
                                                     {gradient, 0.5, 3.5},
                                                     {cycle, 2.5, 1.5},
                                                     {oscillate, 1.5, 2.5},
                                                     {cycle_relative, 0.5, 3.5}}));
  const Curve ramp{.times = {1, 2}, .values = {1, 3}, .before = behaviour, .after = behaviour};
  CHECK(evaluate(ramp, 0.75)[0] == Approx(early));
  CHECK(evaluate(ramp, 2.25)[0] == Approx(late));
}

TEST_CASE("two keys at one time make a jump") {
  const Curve jump{.width = 2, .times = {0, 1, 1, 2}, .values = {0, 0, 1, 2, 5, 5, 7, 9}};
  CHECK(evaluate(jump, 0.5) == std::vector{0.5, 1.0});
  CHECK(evaluate(jump, 1) == std::vector{5.0, 5.0});
  CHECK(evaluate(jump, 1.5) == std::vector{6.0, 7.0});
}

TEST_CASE("a curve whose lists do not fit is refused") {
  CHECK_THROWS_AS(evaluate({}, 0), std::invalid_argument);
  CHECK_THROWS_AS(evaluate({.times = {0, 1}, .values = {0}}, 0), std::invalid_argument);
  const Curve half_a_tangent{.times = {0, 1}, .values = {0, 1}, .arriving = {{0, 0}, {1, 1}}};
  CHECK_THROWS_AS(evaluate(half_a_tangent, 0), std::invalid_argument);
}
