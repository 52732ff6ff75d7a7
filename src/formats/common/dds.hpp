// DirectDraw Surface images. Of mipmaps, cube faces and layers, only the first is read.
#pragma once

#include "formats/common/pixels.hpp"

namespace daekit {

/// Nothing unless the bytes are a whole DDS image in a format that can be decoded.
[[nodiscard]] std::optional<PixelSize> measure_dds(std::string_view bytes);
[[nodiscard]] std::optional<Pixels> decode_dds(std::string_view bytes);

/// Why a DDS image cannot be decoded, to follow "that". Empty if it can be, or if the bytes are none.
[[nodiscard]] std::string fault_of_dds(std::string_view bytes);

}  // namespace daekit
