#pragma once

#include <daekit/bindings/collada.hpp>
#include <daekit/linkage/mesh.hpp>
#include <functional>

#include "mapping/export/context.hpp"

namespace daekit::exporting {

/// Gives the URL of an image's `<image>`, as `#id`.
using ImageUrls = std::function<std::string(const Image&)>;

/// Adds the material as a `<profile_COMMON>`, with the samplers that it needs.
void add_common_profile(ExportContext& context, collada::effect_type& effect, const Material& material,
                        const ImageUrls& url_of);

}  // namespace daekit::exporting
