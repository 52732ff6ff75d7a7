#pragma once

#include <cstdint>

namespace daekit {

/// What the numbers of a material's or a vertex's colour mean. Colour textures are always sRGB.
enum class ColourSpace : std::uint8_t {
  unspecified,  ///< As in COLLADA and OBJ. The numbers go to every format as they are.
  linear,       ///< As in glTF.
  srgb,         ///< As in URDF and MJCF.
};

}  // namespace daekit
