// The steps that a node's transform is made of.
#pragma once

#include <cstdint>
#include <daekit/api.hpp>
#include <daekit/eigen.hpp>
#include <optional>
#include <vector>

namespace daekit {

enum class TransformKind : std::uint8_t { lookat, matrix, rotate, scale, skew, translate };

/// One transform, with its numbers as COLLADA lists them: a matrix by rows, and angles in degrees.
struct TransformStep {
  TransformKind kind = TransformKind::matrix;
  std::vector<double> numbers;
};

/// The matrix of one transform's numbers, for column vectors. Angles are in degrees. The last row of a
/// `matrix` counts only as a divisor, and only if it is `0 0 0 w`. Returns `nullopt` if the numbers are too
/// few or not finite, or if an axis has no direction.
///
///     const std::optional<Eigen::Affine3d> quarter_turn = to_matrix(TransformKind::rotate, {0, 0, 1, 90});
[[nodiscard]] DAEKIT_API std::optional<Eigen::Affine3d> to_matrix(TransformKind kind,
                                                                  const std::vector<double>& numbers);

}  // namespace daekit
