#pragma once

#include "formats/gltf/gltf_source.hpp"

namespace daekit::gltf {

/// Gives the scene the camera and the light of a node, if it has them.
void read_optics(Source& source, const tinygltf::Node& node, LinkId link, Scene& scene);

}  // namespace daekit::gltf
