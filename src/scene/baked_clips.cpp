#include "scene/baked_clips.hpp"

#include <algorithm>
#include <set>

#include "scene/node_player.hpp"
#include "scene/nodes.hpp"
#include "scene/resample.hpp"
#include "scene/tolerances.hpp"

namespace daekit {
namespace {

constexpr double weight_tolerance = 2e-4;

/// Whether the keys alone give the curve, in a clip that is played from 0.
bool stays_within(const Curve& curve, const Clip& clip) {
  return clip.start == 0 && curve.times.front() >= 0 && curve.times.back() <= clip.end &&
         curve.before == Extrapolation::constant && curve.after == Extrapolation::constant;
}

bool is_baked(std::span<const TransformStep> steps, std::span<const Channel* const> channels,
              const Clip& clip) {
  if (steps.size() != 1 || channels.size() != 1) return false;
  const Curve& curve = *channels.front()->curve;
  const auto is_linear = [](Interpolation how) { return how == Interpolation::linear; };
  return curve.width == 16 && stays_within(curve, clip) &&
         std::all_of(curve.interpolations.begin(), curve.interpolations.end(), is_linear) &&
         std::adjacent_find(curve.times.begin(), curve.times.end()) == curve.times.end();
}

/// Gives a jump enough time to survive being read in single precision.
void widen_jumps(std::vector<double>& times) {
  for (std::size_t k = 1; k + 1 < times.size(); ++k) {
    const double latest = times[k + 1] * (1 - 2e-6);
    if (times[k] > latest && latest > times[k - 1]) times[k] = latest;
  }
}

class ClipBaker {
 public:
  explicit ClipBaker(const Scene& scene) : scene_(scene), tolerances_(scene), allowance_(scene.clips) {}

  /// Nothing if a channel cannot be sampled.
  std::optional<std::vector<Channel>> channels_of(const Clip& clip) {
    std::vector<Channel> baked;
    for (const auto& [link, channels] : channels_by_link(clip, Animated::transform)) {
      const bool is_ready = is_baked(scene_.nodes[link.index].transforms, channels, clip);
      baked.push_back(
          {link, Animated::transform, 0, {}, is_ready ? channels[0]->curve : matrices(link, channels, clip)});
      if (!baked.back().curve) return std::nullopt;
    }
    for (const Channel& channel : clip.channels) {
      if (channel.what != Animated::weights) continue;
      baked.push_back(channel);
      if (!stays_within(*channel.curve, clip)) baked.back().curve = weights(channel, clip);
      if (!baked.back().curve) return std::nullopt;
    }
    return baked;
  }

  [[nodiscard]] std::size_t sampled_nodes() const { return sampled_.size(); }

 private:
  using ValuesAt = std::function<std::vector<double>(double time)>;

  /// Linear keys of `values_at`, at the times that the motion needs. Null on failure.
  std::shared_ptr<const Curve> sample(const Motion& motion, const std::vector<Strand>& strands,
                                      std::span<const Channel* const> channels, const Clip& clip,
                                      const ValuesAt& values_at, std::size_t transforms = 0) {
    Breaks breaks(clip.start, clip.end, allowance_, transforms);
    for (const Channel* channel : channels) breaks.add(*channel->curve);
    const Resampler resampler(motion, strands, std::move(breaks));
    if (!resampler.succeeded()) return nullptr;
    Curve curve;
    for (const double time : resampler.shared_times()) {
      const std::vector<double> values = values_at(time);
      curve.width = values.size();
      curve.values.insert(curve.values.end(), values.begin(), values.end());
      curve.times.push_back(time - clip.start);
    }
    widen_jumps(curve.times);
    return std::make_shared<const Curve>(std::move(curve));
  }

  std::shared_ptr<const Curve> matrices(LinkId link, const std::vector<const Channel*>& channels,
                                        const Clip& clip) {
    sampled_.insert(link);
    const std::vector<TransformStep>& steps = scene_.nodes[link.index].transforms;
    const auto [translation, angle, scale] =
        tolerances_.of(link, product_of(steps).linear().colwise().norm().transpose());
    NodePlayer player(steps, channels);
    // A player sees only the matrices, so they are split as it would split them.
    const auto motion = [&](double time, const double* /*earlier*/, double* numbers) {
      const Parts parts = parts_of(player.parts_at(time).matrix());
      Eigen::Matrix<double, 16, 1>::Map(numbers) << parts.translation, parts.rotation.coeffs(),
          parts.stretch.reshaped();
    };
    return sample(
        motion, {{0, 3, translation}, {3, 4, angle, true}, {7, 9, scale}}, channels, clip,
        [&](double time) { return matrix_step(player.parts_at(time).matrix()).numbers; }, steps.size());
  }

  std::shared_ptr<const Curve> weights(const Channel& channel, const Clip& clip) {
    const Curve& curve = *channel.curve;
    const auto motion = [&](double time, const double* /*earlier*/, double* numbers) {
      evaluate_into(curve, time, numbers);
    };
    return sample(motion, {{0, curve.width, weight_tolerance}}, std::array{&channel}, clip,
                  [&](double time) { return evaluate(curve, time); });
  }

  const Scene& scene_;
  NodeTolerances tolerances_;
  std::set<LinkId> sampled_;
  KeyAllowance allowance_;
};

}  // namespace

std::optional<std::size_t> bake_clips(Scene& scene) {
  ClipBaker baker(scene);
  for (Clip& clip : scene.clips) {
    std::optional<std::vector<Channel>> channels = baker.channels_of(clip);
    if (!channels) return std::nullopt;
    clip.channels = std::move(*channels);
    clip.end -= clip.start;
    clip.start = 0;
  }
  for (SceneNode& node : scene.nodes) {
    if (!node.transforms.empty()) node.transforms = {matrix_step(product_of(node.transforms))};
  }
  return baker.sampled_nodes();
}

}  // namespace daekit
