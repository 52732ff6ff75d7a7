// Noticing that a mechanism is moved through a pose in which its actuators lose their hold of it.
#pragma once

#include "linkage/solver/descent.hpp"

namespace daekit::linkage {

/// The unknowns of the joints of one free axis that slide or have limits. There are none to watch if a crank
/// is among the held variables, which are to move to `destination`, as a crank passes dead centres.
[[nodiscard]] std::vector<std::uint32_t> actuators_to_watch(const Descent& descent,
                                                            std::span<const double> destination);

/// Beyond such a singular pose, the same values of the actuators belong to another assembly. At it, the
/// motion that a given rate of the actuators causes grows without bound, and comes back reversed. Where two
/// branches only cross, as in a flat parallelogram, that motion stays finite.
class SingularityWatch {
 public:
  /// The pose that was kept last. The next watch of the mechanism can go on from it.
  struct Kept {
    std::vector<std::uint32_t> actuators;  ///< Their unknowns. None if there is nothing to watch.
    std::vector<double> values;
    Eigen::MatrixXd response;  ///< Empty until it is needed.
  };

  /// Call it with the gaps closed. Without actuators, it admits every pose.
  SingularityWatch(Descent& descent, std::vector<std::uint32_t> actuators, Kept& kept);

  /// How the response to the actuators has turned since the pose that was kept, as a cosine. Call it with the
  /// gaps closed. It is 1 after a leap, which tells nothing.
  [[nodiscard]] double look();
  /// Keeps the pose of the last `look`, if that has not reversed. Else it returns to the one that was kept
  /// before, and the result is false.
  bool admit();

 private:
  /// The rates of all unknowns, with a column for each of a few rates of the actuators.
  [[nodiscard]] Eigen::MatrixXd response_at(const std::vector<double>& values);

  Descent& descent_;
  Kept& kept_;
  Eigen::MatrixXd seen_;
  double cosine_ = 1;
};

}  // namespace daekit::linkage
