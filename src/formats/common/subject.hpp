#pragma once

#include <daekit/scene/scene.hpp>

namespace daekit {

/// What is written: a scene, or a linkage alone. It borrows either.
struct Subject {
  Subject(const Linkage& alone) : linkage(alone) {}
  Subject(const Scene& whole)
      : linkage(whole.linkage),
        scene(&whole),
        clips(whole.clips),
        cameras(whole.cameras),
        lights(whole.lights) {}

  const Linkage& linkage;
  const Scene* scene = nullptr;
  std::span<const Clip> clips;
  std::span<const Camera> cameras;
  std::span<const Light> lights;
};

}  // namespace daekit
