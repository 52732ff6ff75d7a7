#pragma once

#include <daekit/scene/scene.hpp>
#include <functional>

#include "linkage/internal/source_element.hpp"

namespace daekit {

/// Visits the source element of each part of the scene that has one. A mesh, material or image counts once,
/// however often it is used.
void for_each_source_element(const Scene& scene, const std::function<void(const SourceElement&)>& visit);

}  // namespace daekit
