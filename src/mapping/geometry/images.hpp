#pragma once

#include <daekit/bindings/collada.hpp>
#include <daekit/linkage/mesh.hpp>

#include "mapping/context.hpp"

namespace daekit {

/// The image with its bytes, if they are embedded or in a file that may be read. A file that is missing gets
/// a warning. Null if the image has no data at all, like a render target.
[[nodiscard]] std::shared_ptr<const Image> read_image(LoadContext& context, const collada::image_type& image);

}  // namespace daekit
