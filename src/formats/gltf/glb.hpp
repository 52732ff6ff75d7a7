#pragma once

#include <daekit/scene/scene.hpp>
#include "formats/common/output.hpp"

namespace daekit {

/// A GLB in metres for a program that moves the links itself. The node of `links[k]` has the extra `link`
/// with the value k, and so has, as `drawnBy`, the node of a skinned mesh on it. Each animation is named by
/// the index of its clip, and moves no joints. Without animations, skins and morphs, each link is a root at
/// the origin.
[[nodiscard]] std::string puppet_glb(const Scene& scene, std::span<const LinkId> links, Output& output);

}  // namespace daekit
