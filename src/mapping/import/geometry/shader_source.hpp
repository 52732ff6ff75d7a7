// An effect's shader profiles as text that refers to nothing in its document.
#pragma once

#include <functional>

#include "support/text.hpp"
#include "xml/tree.hpp"

namespace daekit {

[[nodiscard]] inline bool is_shader_profile(const xml::Element& element) {
  return is_one_of(element.name(), "profile_GLSL profile_CG profile_GLES profile_GLES2");
}

[[nodiscard]] inline bool refers_to_image(const xml::Element& element) {
  return element.is("instance_image") || element.is("sampler_image");
}

struct EffectReferences {
  std::function<std::string_view(const xml::Element& include)> code_of;
  std::function<std::string(const xml::Element& reference)> image_url;
};

/// For `Shaders::collada`. Each `<include>` becomes `<code>`. Ids, assets and the other profiles are left
/// out.
[[nodiscard]] std::string portable_effect(const xml::Element& effect, const xml::Element& instance,
                                          const EffectReferences& references);

}  // namespace daekit
