#pragma once

#include "mapping/import/geometry/effect.hpp"
#include "mapping/import/geometry/images.hpp"

namespace daekit {

/// Reads a `<texture>` of a shader or of an extra, with its sampler and its placement. Nothing if it leads to
/// no image, which is reported or counted.
[[nodiscard]] std::optional<Texture> read_texture(LoadContext& context, ImageLoader& images,
                                                  const CommonEffect& effect, const xml::Element& reference);

}  // namespace daekit
