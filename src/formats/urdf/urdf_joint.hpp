#pragma once

#include "formats/urdf/urdf_source.hpp"

namespace daekit {

/// A follower's value is `multiplier * leader + offset`.
struct UrdfMimic {
  const xml::Element* element;
  double multiplier;
  double offset;
};

struct UrdfJoint {
  Joint joint;
  std::optional<UrdfMimic> mimic{};
};

/// Reads a `<joint>`, apart from the links that it names. Nothing if it has a fault that is always an error.
[[nodiscard]] std::optional<UrdfJoint> read_urdf_joint(const UrdfSource& source, const xml::Element& element,
                                                       Reporter& reporter);

}  // namespace daekit
