// The nearest linkage that MuJoCo can simulate.
#pragma once

#include "formats/common/output.hpp"

namespace daekit {

/// A coupling, in SI units and counted from the present values.
struct PolynomialCoupling {
  DofId follower;
  std::vector<DofId> inputs;
  /// For one input, of its first four powers. For several, one for each.
  std::vector<double> coefficients;
};

/// Locks the joints whose limits leave one value, drops the limits that a formula wins over, and takes the
/// nearest pose within the limits that has the loops shut.
void pose_for_mujoco(Linkage& linkage, Output& output);

/// The couplings of the DoF that can move. It uncouples those that a loop decides, and those that MJCF cannot
/// hold, and puts a polynomial in the place of a formula that it only comes near.
[[nodiscard]] std::vector<PolynomialCoupling> fit_couplings(Linkage& linkage, Output& output);

}  // namespace daekit
