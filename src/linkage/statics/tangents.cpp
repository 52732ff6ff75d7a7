#include "linkage/statics/tangents.hpp"

#include <Eigen/QR>

#include "linkage/solver/demands.hpp"

namespace daekit::linkage {

Tangents::Tangents(const Eigen::MatrixXd& slopes) : factors_(slopes.transpose()) {
  if (slopes.size() == 0) return;
  const Eigen::ColPivHouseholderQR<Eigen::MatrixXd> factored(factors_);
  factors_ = factored.matrixQR();
  order_ = factored.colsPermutation().indices();
  rank_ = (factors_.diagonal().array().abs() > 10 * rounding_allowance).count();
  reflections_ = factored.hCoeffs().head(rank_);
}

Eigen::MatrixXd Tangents::motions() const {
  const Eigen::Index size = factors_.rows();
  Eigen::MatrixXd basis = Eigen::MatrixXd::Identity(size, size).rightCols(size - rank_);
  Eigen::VectorXd work(basis.cols());
  for (Eigen::Index k = rank_; k-- > 0 && basis.cols() > 0;)
    basis.bottomRows(size - k).applyHouseholderOnTheLeft(factors_.col(k).tail(size - k - 1), reflections_[k],
                                                         work.data());
  return basis;
}

Eigen::VectorXd Tangents::nearest(const Eigen::VectorXd& right) const {
  const Eigen::Index size = factors_.rows();
  Eigen::VectorXd x = right;
  double work = 0;
  for (Eigen::Index k = 0; k < rank_; ++k)
    x.tail(size - k).applyHouseholderOnTheLeft(factors_.col(k).tail(size - k - 1), reflections_[k], &work);
  Eigen::VectorXd y = Eigen::VectorXd::Zero(factors_.cols());
  for (Eigen::Index k = rank_; k-- > 0;) {
    y[order_[k]] = x[k] / factors_(k, k);
    x.head(k) -= y[order_[k]] * factors_.col(k).head(k);
  }
  return y;
}

Eigen::MatrixXd rates_for(const Eigen::MatrixXd& motions, const std::vector<Eigen::Index>& driven) {
  const Eigen::MatrixXd rows = motions(driven, Eigen::all);
  // Within the span of the rows, they have full column rank, so that their least squares are unique.
  const Eigen::MatrixXd spanned = Tangents(Tangents(rows).motions().transpose()).motions();
  const Tangents fit((rows * spanned).transpose());
  Eigen::MatrixXd inverse(spanned.cols(), rows.rows());
  for (Eigen::Index k = 0; k < rows.rows(); ++k)
    inverse.col(k) = fit.nearest(Eigen::VectorXd::Unit(rows.rows(), k));
  return motions * (spanned * inverse);
}

}  // namespace daekit::linkage
