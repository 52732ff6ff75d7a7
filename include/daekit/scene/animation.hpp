// Numbers that change in time, and what they move. Times are in seconds.
#pragma once

#include <daekit/api.hpp>
#include <daekit/linkage/basics.hpp>
#include <memory>
#include <optional>
#include <vector>

namespace daekit {

enum class Interpolation : std::uint8_t { step, linear, bezier };

/// What a curve does outside its keys, as in COLLADA's `pre_behavior` and `post_behavior`.
enum class Extrapolation : std::uint8_t { constant, gradient, cycle, oscillate, cycle_relative };

struct Curve {
  std::size_t width = 1;       ///< Values for each key.
  std::vector<double> times;   ///< At least one, and none before the last. Two equal times make a jump.
  std::vector<double> values;  ///< Key by key.
  std::vector<Interpolation> interpolations{};  ///< From each key to the next. Empty: all linear.
  /// Beside `values`, if any interpolation is `bezier`: the control points (time, value) before and after
  /// each key. Every cubic curve of COLLADA takes this form.
  std::vector<Eigen::Vector2d> arriving{};
  std::vector<Eigen::Vector2d> leaving{};
  Extrapolation before = Extrapolation::constant;
  Extrapolation after = Extrapolation::constant;
};

/// The curve's `width` values at a time. Throws std::invalid_argument if its lists do not fit each other.
///
///     const std::vector<double> halfway = evaluate({.times = {0, 2}, .values = {10, 20}}, 1);  // {15}
[[nodiscard]] DAEKIT_API std::vector<double> evaluate(const Curve& curve, double time);

/// What a channel sets on its link.
enum class Animated : std::uint8_t {
  transform,  ///< The numbers of `SceneNode::transforms[item]`. A whole matrix blends as its translation,
              ///< rotation and scale.
  weights,    ///< The morph weights of `SceneNode::shapes[item]`.
  joint,      ///< The value of the DoF `item` of the link's parent joint, in radians or lengths.
};

struct Channel {
  LinkId link;
  Animated what = Animated::transform;
  std::size_t item = 0;
  std::optional<std::size_t> member;   ///< Which of the numbers; `nullopt` for all of them.
  std::shared_ptr<const Curve> curve;  ///< Never null.
};

/// A stretch of time, and the channels that play in it. Of two that set one number, the later holds.
struct Clip {
  std::string name;
  double start = 0;
  double end = 0;
  std::vector<Channel> channels;
  SourceElementPtr source_element{};
};

}  // namespace daekit
