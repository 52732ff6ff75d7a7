#include "mapping/import/rig/chains.hpp"

#include <numeric>

#include "scene/deform.hpp"
#include "scene/nodes.hpp"
#include "scene/resample.hpp"

namespace daekit::rig {
namespace {

constexpr double chained_weight_tolerance = 1e-4;

bool scales_weights(const MorphData& data) {
  return std::ranges::any_of(data.layers,
                             [](const MorphLayer& layer) { return layer.is_normalised && layer.first > 0; });
}

/// False, with the channels removed, if they cannot be sampled.
bool convert_channels_of(const MorphedShape& shape, Clip& clip, KeyAllowance& allowance) {
  const MorphData& data = *shape.data;
  const auto own =
      std::stable_partition(clip.channels.begin(), clip.channels.end(), [&](const Channel& channel) {
        return channel.what != Animated::weights || channel.link != shape.link || channel.item != shape.index;
      });
  const std::vector<Channel> channels(own, clip.channels.end());
  if (channels.empty()) return true;
  clip.channels.erase(own, clip.channels.end());
  Breaks breaks(clip.start, clip.end, allowance);
  for (const Channel& channel : channels) breaks.add(*channel.curve);
  const auto motion = [&](double time, const double* /*earlier*/, double* numbers) {
    std::vector<double> weights = data.weights;
    for (const Channel& channel : channels) apply_channel(channel, time, weights);
    std::ranges::copy(shape_weights(data, std::move(weights)), numbers);
  };
  const Resampler resampler(motion, {{0, data.weights.size(), chained_weight_tolerance}}, std::move(breaks));
  if (!resampler.succeeded()) return false;
  auto curve = std::make_shared<const Curve>(curve_of(resampler.straight_keys(0), clip.start));
  clip.channels.push_back({shape.link, Animated::weights, shape.index, {}, std::move(curve)});
  return true;
}

}  // namespace

std::vector<double> shape_weights(const MorphData& data, std::vector<double> weights) {
  for (const MorphLayer& layer : data.layers) {
    const std::span<const double> own = std::span(weights).subspan(layer.first, layer.count);
    const double left = layer.is_normalised ? 1 - std::accumulate(own.begin(), own.end(), 0.0) : 1;
    for (double& weight : std::span(weights).first(layer.first)) weight *= left;
  }
  return weights;
}

bool convert_weight_channels(std::span<const MorphedShape> shapes, std::span<Clip> clips) {
  KeyAllowance allowance(clips);
  bool converted_all = true;
  for (const MorphedShape& shape : shapes) {
    if (!scales_weights(*shape.data)) continue;
    for (Clip& clip : clips) converted_all = convert_channels_of(shape, clip, allowance) && converted_all;
  }
  return converted_all;
}

double count_paired_influences(const Skin& inner, const Skin& outer) {
  double count = 0;
  for (std::size_t vertex = 0; vertex + 1 < inner.starts.size(); ++vertex)
    count += static_cast<double>(influences_of(inner, vertex).size() * influences_of(outer, vertex).size());
  return count;
}

void put_skin_on(Shape& shape, const Skin& skin, std::span<const Bone> bones) {
  std::vector<std::shared_ptr<const Bone>> inner_bones;
  for (const Bone& bone : std::exchange(shape.bones, {}))
    inner_bones.push_back(std::make_shared<const Bone>(bone));
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> pairs;
  Skin both{{0}};
  std::vector<Influence> influences;
  for (std::size_t vertex = 0; vertex + 1 < skin.starts.size(); ++vertex) {
    influences.clear();
    for (const Influence& outer : influences_of(skin, vertex)) {
      for (const Influence& inner : influences_of(*shape.skin, vertex)) {
        const auto [pair, is_new] = pairs.try_emplace({outer.bone, inner.bone}, shape.bones.size());
        if (is_new) shape.bones.emplace_back(bones[outer.bone]).inner = inner_bones[inner.bone];
        influences.push_back({pair->second, outer.weight * inner.weight});
      }
    }
    add_vertex(both, influences);
  }
  shape.skin = std::make_shared<const Skin>(std::move(both));
}

}  // namespace daekit::rig
