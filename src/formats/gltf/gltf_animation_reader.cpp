#include "formats/gltf/gltf_animation_reader.hpp"

#include <fmt/format.h>

#include "formats/gltf/gltf_accessor.hpp"
#include "io/file_names.hpp"
#include "scene/nodes.hpp"
#include "scene/resample.hpp"
#include "support/finite.hpp"
#include "support/text.hpp"
#include "support/unique_names.hpp"

namespace daekit::gltf {
namespace {

constexpr double spline_angle_tolerance = 1e-4;

/// The output of a cubic spline has a slope before and after each value.
Curve spline_of(std::vector<double> times, const std::vector<double>& output, std::size_t width) {
  Curve curve{.width = width, .times = std::move(times)};
  const std::size_t keys = curve.times.size();
  for (std::size_t key = 0; key < keys; ++key) {
    const double time = curve.times[key];
    const double before = key > 0 ? (time - curve.times[key - 1]) / 3 : 0;
    const double after = key + 1 < keys ? (curve.times[key + 1] - time) / 3 : 0;
    for (std::size_t at = 3 * width * key; at < (3 * key + 1) * width; ++at) {
      const double value = curve.values.emplace_back(output[at + width]);
      curve.arriving.emplace_back(time - before, value - before * output[at]);
      curve.leaving.emplace_back(time + after, value + after * output[at + 2 * width]);
    }
  }
  curve.interpolations.assign(keys, Interpolation::bezier);
  return curve;
}

/// Straight keys for a spline of quaternions, which is normalised at each time.
std::optional<Curve> straightened(const Curve& spline, KeyAllowance& allowance) {
  allowance.grant_for(spline);
  Breaks breaks(spline.times.front(), spline.times.back(), allowance);
  breaks.add(spline);
  const auto motion = [&](double time, const double* /*earlier*/, double* numbers) {
    evaluate_into(spline, time, numbers);
    Eigen::Vector4d::Map(numbers).normalize();
  };
  const Resampler resampler(motion, {{0, 4, spline_angle_tolerance, true}}, std::move(breaks));
  if (!resampler.succeeded()) return std::nullopt;
  return curve_of(resampler.straight_keys(0), spline.times.front());
}

/// Near half a turn, matrices would not show which way is meant, so a key goes in between.
Curve as_matrices(const Curve& quaternions) {
  Curve curve{.width = 16};
  const bool is_stepped =
      !quaternions.interpolations.empty() && quaternions.interpolations[0] == Interpolation::step;
  const auto add_key = [&](double time, const Eigen::Quaterniond& rotation) {
    const std::vector<double> numbers = matrix_step(Eigen::Affine3d(rotation)).numbers;
    curve.times.push_back(time);
    curve.values.insert(curve.values.end(), numbers.begin(), numbers.end());
  };
  Eigen::Quaterniond last = Eigen::Quaterniond::Identity();
  for (std::size_t key = 0; key < quaternions.times.size(); ++key) {
    const Eigen::Quaterniond next = Eigen::Quaterniond(&quaternions.values[4 * key]).normalized();
    if (key > 0 && !is_stepped && std::abs(last.dot(next)) < 0.1)
      add_key((quaternions.times[key - 1] + quaternions.times[key]) / 2, last.slerp(0.5, next));
    add_key(quaternions.times[key], next);
    last = next;
  }
  if (is_stepped) curve.interpolations.assign(curve.times.size(), Interpolation::step);
  return curve;
}

class AnimationReader {
 public:
  AnimationReader(Source& source, const Scene& scene, std::span<const LinkId> links)
      : source_(source), scene_(scene), links_(links) {}

  Clip read(std::size_t index) {
    const tinygltf::Animation& animation = source_.model.animations[index];
    Clip clip{animation.name};
    for (const tinygltf::AnimationChannel& given : animation.channels) {
      const std::string pointer = fmt::format("/animations/{}/samplers/{}", index, given.sampler);
      if (std::cmp_greater_equal(given.sampler, animation.samplers.size())) {
        source_.fault(pointer, "is named by a channel, but does not exist");
        continue;
      }
      std::optional<Channel> channel = target_of(given);
      if (!channel) continue;
      const bool is_rotation = given.target_path == "rotation";
      const std::size_t width = channel->what == Animated::weights
                                    ? scene_.nodes[channel->link.index].shapes.front().weights.size()
                                : is_rotation ? 4
                                              : 3;
      const tinygltf::AnimationSampler& sampler = animation.samplers[given.sampler];
      const auto [curve, is_new] = curves_.try_emplace(
          {sampler.input, sampler.output, sampler.interpolation, given.target_path, width});
      if (is_new) curve->second = read_curve(sampler, given.target_path, width, pointer);
      if (!curve->second) continue;
      channel->curve = curve->second;
      clip.end = std::max(clip.end, channel->curve->times.back());
      clip.channels.push_back(std::move(*channel));
    }
    return clip;
  }

 private:
  /// A channel without its curve. Nothing, and counted, if it sets nothing that is loaded.
  std::optional<Channel> target_of(const tinygltf::AnimationChannel& given) {
    const LinkId link = given.target_node < 0 ? LinkId() : links_[given.target_node];
    const std::string& path = given.target_path;
    if (link && is_one_of(path, "translation rotation scale"))
      return Channel{link, Animated::transform, path == "translation" ? 0U : path == "rotation" ? 1U : 2U};
    const auto morphs = [](const Shape& shape) { return !shape.weights.empty(); };
    if (link && path == "weights" && std::ranges::any_of(scene_.nodes[link.index].shapes, morphs))
      return Channel{link, Animated::weights};
    if (given.target_node >= 0) source_.left_out.add("channels on what is not loaded");
    return std::nullopt;
  }

  /// Null, and reported, after a fault.
  std::shared_ptr<const Curve> read_curve(const tinygltf::AnimationSampler& sampler, const std::string& path,
                                          std::size_t width, const std::string& pointer) {
    const int row_width = path == "weights" ? 1 : static_cast<int>(width);
    const std::optional<Accessor> input = Accessor::open(source_, sampler.input, {1}, pointer + "/input");
    const std::optional<Accessor> output =
        Accessor::open(source_, sampler.output, {row_width}, pointer + "/output");
    if (!input || !output) return nullptr;
    const auto refuse = [&](const std::string& problem) {
      source_.fault(pointer, problem);
      return nullptr;
    };
    const bool is_spline = sampler.interpolation == "CUBICSPLINE";
    const std::uint64_t rows =
        std::uint64_t{input->count()} * (is_spline ? 3 : 1) * (path == "weights" ? width : 1);
    if (input->count() == 0 || output->count() != rows)
      return refuse(fmt::format("has {} and {}, which do not fit", counted(input->count(), "time"),
                                counted(output->count(), "value")));
    if (!source_.spend(static_cast<double>(rows) * row_width, pointer)) return nullptr;
    std::vector<double> times = input->all();
    std::vector<double> values = output->all();
    if (!all_finite(times) || !all_finite(values)) return refuse("has a number that is not finite");
    if (!std::ranges::is_sorted(times)) return refuse("has times that do not rise");
    std::optional<Curve> curve = is_spline ? spline_of(std::move(times), values, width)
                                           : Curve{width, std::move(times), std::move(values)};
    if (sampler.interpolation == "STEP") curve->interpolations.assign(input->count(), Interpolation::step);
    if (path != "rotation") return std::make_shared<const Curve>(std::move(*curve));
    if (is_spline) curve = straightened(*curve, allowance_);
    if (!curve) return refuse("turns too wildly to be sampled");
    if (!source_.spend(4 * static_cast<double>(curve->times.size()), pointer)) return nullptr;
    return std::make_shared<const Curve>(as_matrices(*curve));
  }

  Source& source_;
  const Scene& scene_;
  std::span<const LinkId> links_;
  KeyAllowance allowance_;
  std::map<std::tuple<int, int, std::string, std::string, std::size_t>, std::shared_ptr<const Curve>> curves_;
};

}  // namespace

std::vector<TransformStep> steps_for(const Eigen::Vector3d& translation, const Eigen::Quaterniond& rotation,
                                     const Eigen::Vector3d& scale) {
  return {{TransformKind::translate, {translation.begin(), translation.end()}},
          matrix_step(Eigen::Affine3d(rotation.normalized())),
          {TransformKind::scale, {scale.begin(), scale.end()}}};
}

std::vector<Clip> read_animations(Source& source, const Scene& scene, std::span<const LinkId> links) {
  AnimationReader reader(source, scene, links);
  UniqueNames names;
  for (const tinygltf::Animation& animation : source.model.animations) names.reserve(animation.name);
  std::vector<Clip> clips;
  for (std::size_t index = 0; index < source.model.animations.size(); ++index) {
    Clip clip = reader.read(index);
    source.left_out.add("clips in which nothing moves", clip.channels.empty() ? 1 : 0);
    if (clip.channels.empty()) continue;
    if (clip.name.empty()) clip.name = names.claim(stem_or(source.name, "clip"));
    clips.push_back(std::move(clip));
  }
  return clips;
}

}  // namespace daekit::gltf
