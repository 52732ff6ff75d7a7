// One node's transform in time.
#pragma once

#include <daekit/scene/scene.hpp>

namespace daekit {

/// A transform that stretches, then turns, then shifts.
struct Parts {
  Eigen::Vector3d translation = Eigen::Vector3d::Zero();
  Eigen::Quaterniond rotation = Eigen::Quaterniond::Identity();
  Eigen::Matrix3d stretch = Eigen::Matrix3d::Identity();  ///< Diagonal, unless the transform shears.

  [[nodiscard]] Eigen::Affine3d matrix() const;
};

/// By polar decomposition. The stretch is symmetric, and negative for a mirror.
[[nodiscard]] Parts parts_of(const Eigen::Affine3d& transform);

class NodePlayer {
 public:
  /// The channels set the steps, and must outlive the player.
  NodePlayer(std::vector<TransformStep> steps, std::vector<const Channel*> channels);

  /// The steps at a time of the file. Valid until the next call.
  const std::vector<TransformStep>& steps_at(double time);
  /// Their product. A scale keeps its signs, so that the parts do not jump where it passes through 0.
  [[nodiscard]] Parts parts_at(double time);

 private:
  /// Splits each key of a matrix once, as a player mostly moves on in time.
  struct SplitKeys {
    std::size_t key = std::numeric_limits<std::size_t>::max();
    Parts from;
    Parts to;
  };

  void set_numbers(double time);
  [[nodiscard]] const SplitKeys& split(std::size_t channel, std::size_t key);
  [[nodiscard]] Parts blend(std::size_t channel, double time);
  void spell_out(std::size_t step);

  std::vector<TransformStep> steps_;
  std::vector<const Channel*> channels_;
  std::vector<SplitKeys> split_keys_;         ///< By channel.
  std::vector<std::optional<Parts>> blends_;  ///< By step. If set, it stands for the step's numbers.
};

}  // namespace daekit
