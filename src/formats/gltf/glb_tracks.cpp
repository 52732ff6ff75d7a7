#include "formats/gltf/glb_tracks.hpp"

#include "scene/extent.hpp"
#include "scene/node_player.hpp"
#include "scene/nodes.hpp"

namespace daekit {
namespace {

/// A GlbTransform as the numbers of a Motion.
using TransformNumbers = Eigen::Matrix<double, 14, 1>;
constexpr std::size_t scale_axes_offset = 10;

TransformNumbers to_numbers(const GlbTransform& transform) {
  return (TransformNumbers() << transform.translation, transform.rotation.coeffs(), transform.scale,
          transform.scale_axes.coeffs())
      .finished();
}

bool has_shear(const Eigen::Matrix3d& stretch) {
  for (int column = 0; column < 3; ++column) {
    Eigen::Vector3d off = stretch.col(column);
    off[column] = 0;
    if (off.norm() > GlbSampler::least_shear * stretch.cwiseAbs().maxCoeff()) return true;
  }
  return false;
}

GlbTransform without_shear(const Parts& parts) {
  return {parts.translation, parts.rotation.normalized(), parts.stretch.diagonal()};
}

/// Jacobi's method turns `axes` no further than it must, so they do not leap from one time to the next.
GlbTransform with_shear(const Parts& given, Eigen::Quaterniond axes) {
  const Parts parts = given.stretch.isApprox(given.stretch.transpose()) ? given : parts_of(given.matrix());
  const auto along_axes = [&]() -> Eigen::Matrix3d { return axes.conjugate() * parts.stretch * axes; };
  for (int step = 0; step < 24; ++step) {
    const Eigen::Matrix3d stretch = along_axes();
    const int p = (step + 1) % 3;
    const int q = (step + 2) % 3;
    if (std::abs(stretch(p, q)) <= 0.1 * GlbSampler::least_shear * stretch.cwiseAbs().maxCoeff()) continue;
    const double angle = std::atan(2 * stretch(p, q) / (stretch(p, p) - stretch(q, q))) / 2;
    axes = (axes * Eigen::AngleAxisd(angle, Eigen::Vector3d::Unit(step % 3))).normalized();
  }
  return {parts.translation, parts.rotation.normalized(), along_axes().diagonal(), axes};
}

bool differs(const Keys& keys, const Strand& strand, const double* stored) {
  const auto width = static_cast<Eigen::Index>(strand.width);
  const Eigen::Map<const Eigen::VectorXd> wanted(stored + strand.offset, width);
  for (std::size_t first = 0; first < keys.values.size(); first += strand.width) {
    const Eigen::Map<const Eigen::VectorXd> value(&keys.values[first], width);
    const double miss = strand.is_rotation ? 2 * std::min((value - wanted).norm(), (value + wanted).norm())
                                           : (value - wanted).norm();
    if (keys.interpolation == Interpolation::bezier || miss > strand.tolerance / 10) return true;
  }
  return false;
}

}  // namespace

GlbSampler::GlbSampler(const Scene& scene, KeyAllowance& allowance)
    : scene_(scene), allowance_(allowance), tolerances_(scene) {
  for (std::size_t clip = 0; clip < scene.clips.size(); ++clip) {
    for (const Channel& channel : scene.clips[clip].channels)
      (channel.what == Animated::weights ? weights_[{channel.link, channel.item}]
                                         : transforms_[channel.link])[clip]
          .push_back(&channel);
  }
}

std::vector<Strand> GlbSampler::strands_of(LinkId link, const GlbMotion& motion) const {
  const auto [translation, angle, scale] = tolerances_.of(link, motion.stored.scale);
  std::vector<Strand> strands{{0, 3, translation}, {3, 4, angle, true}, {7, 3, scale}};
  if (motion.shears) strands.push_back({scale_axes_offset, 4, angle, true});
  return strands;
}

void GlbSampler::add_tracks(const Motion& motion, const std::vector<Strand>& strands,
                            const ByClip::value_type& channels, std::size_t transforms, const double* stored,
                            GlbPath first, GlbMotion& sampled) const {
  const Clip& clip = scene_.clips[channels.first];
  Breaks breaks(clip.start, clip.end, allowance_, transforms);
  for (const Channel* channel : channels.second) breaks.add(*channel->curve);
  const Resampler resampler(motion, strands, std::move(breaks));
  if (!resampler.succeeded()) ++sampled.failures;
  for (std::size_t k = 0; resampler.succeeded() && k < strands.size(); ++k) {
    Keys keys = resampler.fewest_keys(k);
    const bool is_needed = differs(keys, strands[k], stored);
    sampled.tracks.push_back({channels.first, static_cast<GlbPath>(static_cast<std::size_t>(first) + k),
                              std::move(keys), is_needed});
  }
}

bool GlbSampler::sample(LinkId link, const ByClip& channels, GlbMotion& motion) const {
  const std::vector<Strand> strands = strands_of(link, motion);
  const TransformNumbers stored = to_numbers(motion.stored);
  const std::vector<TransformStep>& steps = scene_.nodes[link.index].transforms;
  bool fits = true;
  for (auto clip = channels.begin(); fits && clip != channels.end(); ++clip) {
    NodePlayer player(steps, clip->second);
    const auto play = [&](double time, const double* earlier, double* numbers) {
      if (!fits) return;
      const Parts parts = player.parts_at(time);
      fits = motion.shears || !has_shear(parts.stretch);
      const TransformNumbers all = to_numbers(
          motion.shears
              ? with_shear(parts, Eigen::Quaterniond((earlier ? earlier : stored.data()) + scale_axes_offset))
              : without_shear(parts));
      std::copy_n(all.data(), motion.shears ? all.size() : scale_axes_offset, numbers);
    };
    add_tracks(play, strands, *clip, steps.size(), stored.data(), GlbPath::translation, motion);
  }
  return fits;
}

GlbMotion GlbSampler::motion_of(LinkId link) const {
  const Parts stored = parts_of(stored_transform(scene_, link));
  const auto channels = transforms_.find(link);
  GlbMotion motion{without_shear(stored)};
  if (!has_shear(stored.stretch) && (channels == transforms_.end() || sample(link, channels->second, motion)))
    return motion;
  motion = {with_shear(stored, Eigen::Quaterniond::Identity()), true};
  if (channels != transforms_.end()) sample(link, channels->second, motion);
  return motion;
}

GlbMotion GlbSampler::weights_of(LinkId link, std::size_t shape) const {
  GlbMotion motion{{Eigen::Vector3d::Zero(), Eigen::Quaterniond::Identity(), Eigen::Vector3d::Ones()}};
  const auto found = weights_.find({link, shape});
  if (found == weights_.end()) return motion;
  const Shape& own = scene_.nodes[link.index].shapes[shape];
  double squared_reach = 0;
  for (const MorphTarget& target : *own.targets) {
    float furthest = 0;
    for (const Eigen::Vector3f& offset : target.positions)
      furthest = std::max(furthest, offset.squaredNorm());
    squared_reach += furthest;
  }
  const double gain = std::sqrt(squared_reach) / size_of(bounds_of(*own.mesh), scene_.linkage);
  const std::vector<Strand> strands{
      {0, own.weights.size(), NodeTolerances::share / 4 / std::clamp(gain, 1.0, 100.0)}};
  for (const auto& clip : found->second) {
    std::vector<double> weights = own.weights;
    const auto play = [&](double time, const double* /*earlier*/, double* numbers) {
      for (const Channel* channel : clip.second) apply_channel(*channel, time, weights);
      std::copy(weights.begin(), weights.end(), numbers);
    };
    add_tracks(play, strands, clip, 0, own.weights.data(), GlbPath::weights, motion);
  }
  return motion;
}

}  // namespace daekit
