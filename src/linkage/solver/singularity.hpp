// Noticing that a mechanism is moved through a pose in which its actuators lose their hold of it.
#pragma once

#include "linkage/solver/descent.hpp"

namespace daekit::linkage {

/// Beyond such a singular pose, the same values of the actuators belong to another assembly. At it, the
/// motion that a given rate of the actuators causes grows without bound, and comes back reversed. Where two
/// branches only cross, as in a flat parallelogram, that motion stays finite.
///
/// The actuators are the joints of one free axis that slide or have limits.
class SingularityWatch {
 public:
  /// Call it with the gaps closed, before the held variables move to `destination`.
  SingularityWatch(Descent& descent, std::span<const double> destination);

  /// How the response to the actuators has turned since the last pose that was kept, as a cosine. Call it
  /// with the gaps closed. It is 1 after a leap, which tells nothing, and while a crank is driven, as that
  /// passes dead centres.
  [[nodiscard]] double look();
  /// Keeps the pose of the last `look`, if that has not reversed. Else it returns to the one that was kept
  /// before, and the result is false.
  bool admit();

 private:
  /// The rates of all unknowns, with a column for each of a few rates of the actuators.
  [[nodiscard]] Eigen::MatrixXd response_at(const std::vector<double>& values);

  Descent& descent_;
  std::vector<std::uint32_t> actuators_;  ///< Their unknowns. None if there is nothing to watch.
  std::vector<double> kept_values_;
  Eigen::MatrixXd kept_;  ///< Empty until it is needed, as is `seen_`.
  Eigen::MatrixXd seen_;
  double cosine_ = 1;
};

}  // namespace daekit::linkage
