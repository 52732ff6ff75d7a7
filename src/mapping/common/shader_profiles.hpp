// The parts of an effect that `Shaders::collada` carries.
#pragma once

#include "support/text.hpp"
#include "xml/tree.hpp"

namespace daekit {

[[nodiscard]] inline bool is_shader_profile(const xml::Element& element) {
  return is_one_of(element.name(), "profile_GLSL profile_CG profile_GLES profile_GLES2");
}

[[nodiscard]] inline bool refers_to_image(const xml::Element& element) {
  return element.is("instance_image") || element.is("sampler_image");
}

}  // namespace daekit
