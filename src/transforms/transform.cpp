#include <algorithm>
#include <cmath>
#include <daekit/transforms/transform.hpp>
#include <numbers>
#include <span>

namespace daekit {
namespace {

struct SineCosine {
  double sine;
  double cosine;
};

/// Exact at multiples of a quarter turn, so that axis-aligned scenes stay so.
SineCosine of_degrees(double degrees) {
  int quarters = 0;
  const double rest = std::remquo(degrees, 90.0, &quarters) * (std::numbers::pi / 180);
  SineCosine value{std::sin(rest), std::cos(rest)};
  for (int turn = 0; turn < (quarters & 3); ++turn) value = {value.cosine, -value.sine};
  return value;
}

std::optional<Eigen::Vector3d> direction_of(const Eigen::Vector3d& vector) {
  const double largest = vector.cwiseAbs().maxCoeff();
  if (largest == 0) return std::nullopt;
  return Eigen::Vector3d(vector / largest).normalized();
}

std::optional<Eigen::Matrix3d> rotate_matrix(const Eigen::Vector3d& along, double degrees) {
  if (degrees == 0) return Eigen::Matrix3d::Identity();
  const auto axis = direction_of(along);
  if (!axis) return std::nullopt;
  const SineCosine angle = of_degrees(degrees);
  const Eigen::Vector3d w = *axis * angle.sine;
  Eigen::Matrix3d matrix;
  matrix << angle.cosine, -w.z(), w.y(), w.z(), angle.cosine, -w.x(), -w.y(), w.x(), angle.cosine;
  return matrix + (1 - angle.cosine) * *axis * axis->transpose();
}

/// As for a camera: -z points from the eye at the interest point.
std::optional<Eigen::Matrix3d> lookat_matrix(const Eigen::Vector3d& backward, const Eigen::Vector3d& up) {
  const auto z = direction_of(backward);
  const auto x = z ? direction_of(up.cross(*z)) : std::nullopt;
  if (!x) return std::nullopt;
  Eigen::Matrix3d matrix;
  matrix << *x, z->cross(*x), *z;
  return matrix;
}

/// As in RenderMan: points move parallel to the second axis, so far that the first turns toward it by the
/// angle. Nothing if the axes span no plane, or the first would have to reach the line of the second.
std::optional<Eigen::Matrix3d> skew_matrix(std::span<const double, 7> numbers) {
  if (numbers[0] == 0) return Eigen::Matrix3d::Identity();
  const Eigen::Vector3d turned = Eigen::Vector3d(&numbers[1]).stableNormalized();
  const Eigen::Vector3d along = Eigen::Vector3d(&numbers[4]).stableNormalized();
  const Eigen::Vector3d across = turned - turned.dot(along) * along;
  // Both angles count from `across` toward `along`.
  const double before = std::atan2(turned.dot(along), across.norm());
  const double after = before + numbers[0] * (std::numbers::pi / 180);
  constexpr double steepest = std::numbers::pi / 2 - 1e-9;
  if (along.isZero(0) || turned.isZero(0) || !(std::abs(before) < steepest && std::abs(after) < steepest))
    return std::nullopt;
  return Eigen::Matrix3d::Identity() +
         (std::tan(after) - std::tan(before)) * along * across.normalized().transpose();
}

std::size_t numbers_in(TransformKind kind) {
  switch (kind) {
    case TransformKind::lookat:
      return 9;
    case TransformKind::matrix:
      return 16;
    case TransformKind::rotate:
      return 4;
    case TransformKind::skew:
      return 7;
    default:
      return 3;
  }
}

}  // namespace

std::optional<Eigen::Affine3d> to_matrix(TransformKind kind, const std::vector<double>& numbers) {
  const auto finite = [](double number) { return std::isfinite(number); };
  if (numbers.size() != numbers_in(kind) || !std::all_of(numbers.begin(), numbers.end(), finite)) {
    return std::nullopt;
  }
  const auto vector = [&](std::size_t at) { return Eigen::Vector3d(numbers.data() + at); };
  std::optional<Eigen::Matrix3d> linear = Eigen::Matrix3d::Identity();
  Eigen::Vector3d translation = Eigen::Vector3d::Zero();
  switch (kind) {
    case TransformKind::lookat:
      linear = lookat_matrix(vector(0) - vector(3), vector(6));
      translation = vector(0);
      break;
    case TransformKind::matrix: {
      const double divisor = vector(12).isZero(0) && numbers[15] != 0 ? numbers[15] : 1;
      for (int row = 0; row < 3; ++row) {
        const std::size_t start = std::size_t{4} * static_cast<std::size_t>(row);
        linear->row(row) = vector(start) / divisor;
        translation[row] = numbers[start + 3] / divisor;
      }
      break;
    }
    case TransformKind::rotate:
      linear = rotate_matrix(vector(0), numbers[3]);
      break;
    case TransformKind::scale:
      linear->diagonal() = vector(0);
      break;
    case TransformKind::skew:
      linear = skew_matrix(std::span(numbers).first<7>());
      break;
    case TransformKind::translate:
      translation = vector(0);
      break;
  }
  if (!linear || !linear->allFinite()) return std::nullopt;
  Eigen::Affine3d matrix = Eigen::Affine3d::Identity();
  matrix.linear() = *linear;
  matrix.translation() = translation;
  return matrix;
}

}  // namespace daekit
