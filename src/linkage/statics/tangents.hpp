// The dense linear algebra of statics, among the motions of a group.
#pragma once

#include <Eigen/Core>
#include <vector>

namespace daekit::linkage {

/// Linear equations whose coefficients are about 1. Some may repeat others, but for the rounding in a file.
class Tangents {
 public:
  explicit Tangents(const Eigen::MatrixXd& slopes);

  /// Orthonormal columns, which span the motions that keep the equations.
  [[nodiscard]] Eigen::MatrixXd motions() const;
  /// A `y` for which `slopes^T * y` is nearest `right`.
  [[nodiscard]] Eigen::VectorXd nearest(const Eigen::VectorXd& right) const;

 private:
  // Of a rank-revealing QR factoring of the transposed slopes.
  Eigen::MatrixXd factors_;
  Eigen::VectorXd reflections_;
  Eigen::VectorXi order_;
  Eigen::Index rank_ = 0;
};

/// `motions` times the pseudo-inverse of its `driven` rows: how all move for a unit rate of each of those.
[[nodiscard]] Eigen::MatrixXd rates_for(const Eigen::MatrixXd& motions,
                                        const std::vector<Eigen::Index>& driven);

}  // namespace daekit::linkage
