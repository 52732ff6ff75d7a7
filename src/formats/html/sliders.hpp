#pragma once

#include <daekit/linkage/statics.hpp>
#include <daekit/scene/animation.hpp>

namespace daekit {

/// How a move has ended. apps/viewer/src/mechanism.js has the same order.
enum class MoveOutcome : std::uint8_t {
  arrived,
  blocked,   ///< The mechanism does not assemble further on.
  singular,  ///< As for `Solution::singular`.
  too_far,   ///< One move has a limited number of steps.
};

/// What the viewer's sliders do to a linkage.
class Sliders {
 public:
  explicit Sliders(Linkage linkage);
  Sliders(const Sliders&) = delete;
  Sliders& operator=(const Sliders&) = delete;

  [[nodiscard]] const Linkage& linkage() const { return linkage_; }

  /// For edits that move links or joints, and keep their ids. The DoF that were moved are then held where
  /// they are.
  [[nodiscard]] Linkage& frames() {
    is_reframed_ = true;
    return linkage_;
  }
  /// The DoF that were moved, and have not been in the way since.
  [[nodiscard]] std::span<const Setting> held() const { return held_; }

  /// Moves a DoF with the loops shut. Limited joints of one axis, and the DoF that were moved before, stay
  /// still unless they are in the way. The mechanism never leaps: if it cannot move on to `value`, it goes as
  /// far as it can.
  MoveOutcome move(DofId dof, double value);

  /// Lets all but the DoF that were moved come to rest. If they find none, nothing moves.
  RestOutcome come_to_rest();

  /// Returns to the values that the linkage came with.
  void reset();
  /// Takes a list like that of `all_values`, settles the values that follow from others, and lets go of the
  /// DoF that were moved.
  void restore(std::span<const double> values);
  /// Moves the joints as a clip does, `time` seconds after its start.
  void play(const Clip& clip, double time);

 private:
  /// What stays still in a move. Each is tried only when the one before cannot make even the shortest step.
  enum class Grip : std::uint8_t { actuators, moved, locked };

  const Solution& attempt(std::vector<Setting> held, Setting moved);
  /// One small move, which is taken only if it arrives without a leap.
  MoveOutcome step(Setting wanted, Grip grip);
  /// Steps on as far as it can with one grip.
  MoveOutcome slide(Setting wanted, Grip grip, int& steps_left);
  /// Whether no link would move further than a small move can take it.
  [[nodiscard]] bool is_near(std::span<const double> values);
  /// The limited joints of one axis that no slider holds, at their values.
  [[nodiscard]] std::vector<Setting> idle_actuators(DofId moved) const;

  Linkage linkage_;
  std::vector<double> initial_values_;
  ForwardKinematics kinematics_;
  double size_;
  std::optional<Solver> solver_;  ///< Only for a linkage with loops.
  std::vector<Setting> held_;
  bool is_reframed_ = false;
};

}  // namespace daekit
