#include "scene/node_player.hpp"

#include <utility>

#include "scene/curves.hpp"
#include "scene/nodes.hpp"
#include "scene/rigid_split.hpp"

namespace daekit {
namespace {

Eigen::Affine3d key_matrix(const Curve& curve, std::size_t key) {
  const auto first = curve.values.begin() + static_cast<std::ptrdiff_t>(16 * key);
  return to_matrix(TransformKind::matrix, {first, first + 16}).value_or(Eigen::Affine3d::Identity());
}

/// A flat matrix has no rotation of its own, and takes `otherwise`.
Parts parts_or(const Eigen::Affine3d& transform, const Eigen::Quaterniond& otherwise) {
  const RigidSplit split = split_rigid({transform, otherwise});
  return {transform.translation(), Eigen::Quaterniond(split.rigid.linear()).normalized(), split.leftover};
}

/// The rotation that a flat matrix still shows in two of its axes, if it does.
std::optional<Eigen::Quaterniond> rotation_of_plane(const Eigen::Affine3d& transform) {
  for (int flat = 0; flat < 3; ++flat) {
    Eigen::Affine3d filled = transform;
    const Eigen::Vector3d normal =
        transform.linear().col((flat + 1) % 3).cross(transform.linear().col((flat + 2) % 3));
    filled.linear().col(flat) = normal / std::sqrt(normal.norm());
    if (inverse_of(filled.linear())) return parts_or(filled, Eigen::Quaterniond::Identity()).rotation;
  }
  return std::nullopt;
}

Parts parts_near(const Eigen::Affine3d& transform, const Eigen::Affine3d& neighbour) {
  if (inverse_of(transform.linear())) return parts_or(transform, Eigen::Quaterniond::Identity());
  const std::optional<Eigen::Quaterniond> own = rotation_of_plane(transform);
  return parts_or(transform, own ? *own : parts_or(neighbour, Eigen::Quaterniond::Identity()).rotation);
}

/// The share `s` may lie outside [0, 1].
Parts between(const Parts& from, const Parts& to, double s) {
  if (s == 0) return from;
  Eigen::AngleAxisd turn(from.rotation.conjugate() * to.rotation);
  turn.angle() *= s;
  return {(1 - s) * from.translation + s * to.translation, from.rotation * turn,
          (1 - s) * from.stretch + s * to.stretch};
}

Parts step_parts(const TransformStep& step) {
  const std::optional<Eigen::Affine3d> matrix = to_matrix(step.kind, step.numbers);
  if (!matrix) return {};
  if (step.kind == TransformKind::translate) return {.translation = matrix->translation()};
  if (step.kind == TransformKind::scale) return {.stretch = matrix->linear()};
  if (step.kind == TransformKind::rotate) return {.rotation = Eigen::Quaterniond(matrix->linear())};
  return parts_of(*matrix);
}

}  // namespace

Eigen::Affine3d Parts::matrix() const {
  Eigen::Affine3d product(Eigen::Matrix3d(rotation * stretch));
  product.translation() = translation;
  return product;
}

Parts parts_of(const Eigen::Affine3d& transform) {
  return parts_near(transform, Eigen::Affine3d::Identity());
}

NodePlayer::NodePlayer(std::vector<TransformStep> steps, std::vector<const Channel*> channels)
    : steps_(std::move(steps)),
      channels_(std::move(channels)),
      split_keys_(channels_.size()),
      blends_(steps_.size()) {}

const NodePlayer::SplitKeys& NodePlayer::split(std::size_t channel, std::size_t key) {
  const Curve& curve = *channels_[channel]->curve;
  SplitKeys& keys = split_keys_[channel];
  if (keys.key != key) {
    const Eigen::Affine3d from = key_matrix(curve, key);
    const Eigen::Affine3d to = key_matrix(curve, std::min(key + 1, curve.times.size() - 1));
    keys = {key, parts_near(from, to), parts_near(to, from)};
  }
  return keys;
}

/// On a cubic, and outside the keys, the translation is that of the curve's own numbers. So is the rest where
/// the keys do not turn. Where they do, it goes as far from one to the other as those numbers have come.
Parts NodePlayer::blend(std::size_t channel, double time) {
  const Curve& curve = *channels_[channel]->curve;
  CurvePlace place = locate(curve, time);
  const double rounds = std::exchange(place.rounds, 0);
  const std::size_t key = place.beyond > 0 ? curve.times.size() - 2 : place.key;
  const SplitKeys& keys = split(channel, key);
  Parts parts = between(keys.from, keys.to, place.fraction);
  if (place.beyond != 0 || (place.fraction != 0 && is_cubic(curve, key))) {
    std::vector<double> numbers(16);
    evaluate_into(curve, place, numbers.data());
    const Eigen::Affine3d own = to_matrix(TransformKind::matrix, numbers).value_or(parts.matrix());
    if (keys.from.rotation.isApprox(keys.to.rotation, 1e-9)) {
      parts.stretch = parts.rotation.conjugate() * own.linear();
    } else {
      const Eigen::Matrix3d from = keys.from.matrix().linear();
      const Eigen::Matrix3d way = keys.to.matrix().linear() - from;
      const double come = way.cwiseProduct(own.linear() - from).sum() / way.squaredNorm();
      if (std::isfinite(come)) parts = between(keys.from, keys.to, come);
    }
    parts.translation = own.translation();
  }
  if (rounds == 0) return parts;
  const Parts first = parts_of(key_matrix(curve, 0));
  const Parts risen = between(first, parts_of(key_matrix(curve, curve.times.size() - 1)), rounds);
  return {parts.translation + risen.translation - first.translation,
          risen.rotation * first.rotation.conjugate() * parts.rotation,
          parts.stretch + risen.stretch - first.stretch};
}

void NodePlayer::spell_out(std::size_t step) {
  if (const std::optional<Parts> blended = std::exchange(blends_[step], std::nullopt))
    steps_[step] = matrix_step(blended->matrix());
}

void NodePlayer::set_numbers(double time) {
  for (std::size_t k = 0; k < channels_.size(); ++k) {
    const Channel& channel = *channels_[k];
    if (steps_[channel.item].kind == TransformKind::matrix && channel.curve->width == 16) {
      blends_[channel.item] = blend(k, time);
    } else {
      spell_out(channel.item);
      apply_channel(channel, time, steps_[channel.item].numbers);
    }
  }
}

const std::vector<TransformStep>& NodePlayer::steps_at(double time) {
  set_numbers(time);
  for (std::size_t step = 0; step < steps_.size(); ++step) spell_out(step);
  return steps_;
}

Parts NodePlayer::parts_at(double time) {
  set_numbers(time);
  Parts product;
  for (std::size_t step = 0; step < steps_.size(); ++step) {
    const std::optional<Parts>& blended = blends_[step];
    const Parts next = blended ? *blended : step_parts(steps_[step]);
    if (step == 0) {
      product = next;
      continue;
    }
    const Eigen::Matrix3d turn = next.rotation.toRotationMatrix();
    product.translation += product.rotation * (product.stretch * next.translation);
    product.rotation *= next.rotation;
    product.stretch = turn.transpose() * product.stretch * turn * next.stretch;
  }
  return product;
}

}  // namespace daekit
