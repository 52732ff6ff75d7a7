// Several morphs, or several skins, as one.
#pragma once

#include "mapping/import/rig/morphs.hpp"

namespace daekit::rig {

/// A shape that morphs.
struct MorphedShape {
  LinkId link;
  std::size_t index;
  std::shared_ptr<const MorphData> data;
};

/// From the file's weights to those of the shape. What a normalised morph gives to its targets, it takes from
/// the morphs under it.
[[nodiscard]] std::vector<double> shape_weights(const MorphData& data, std::vector<double> weights);

/// Does the same to the channels on the file's weights, by sampling. Those that cannot be sampled are
/// removed, and the result is then false.
[[nodiscard]] bool convert_weight_channels(std::span<const MorphedShape> shapes, std::span<Clip> clips);

/// The influences that `put_skin_on` would give the shape.
[[nodiscard]] double count_paired_influences(const Skin& inner, const Skin& outer);

/// Skins a shape that has a skin. It gets a bone for each pair that a vertex follows.
void put_skin_on(Shape& shape, const Skin& skin, std::span<const Bone> bones);

}  // namespace daekit::rig
