#pragma once

#include <cstdint>

namespace daekit {

/// The version of COLLADA to write. Most other programs read only 1.4.1.
enum class ColladaVersion : std::uint8_t {
  /// The version that was read. Content that 1.4.1 cannot hold makes it 1.5, with a warning.
  automatic,
  v1_4,  ///< 1.4.1. Content that it cannot hold is an error.
  v1_5,
};

}  // namespace daekit
