#pragma once

#include <daekit/scene/scene.hpp>

#include "conversions.hpp"

namespace daekit::python {

/// Python never changes a scene, and makes a new one for each pose. So any thread may use one without the
/// GIL.
using SceneClass = py::class_<Scene>;

[[nodiscard]] py::object share(Scene scene);

/// The methods that tell what a scene holds, and those that move it.
void define_contents(py::module_& module, SceneClass& scene_class);
void define_motion(py::module_& module, SceneClass& scene_class);

}  // namespace daekit::python
