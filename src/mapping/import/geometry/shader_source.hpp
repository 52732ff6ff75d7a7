// An effect's shader profiles as text that refers to nothing in its document.
#pragma once

#include <functional>

#include "mapping/common/shader_profiles.hpp"

namespace daekit {

struct EffectReferences {
  std::function<std::string_view(const xml::Element& include)> code_of;
  std::function<std::string(const xml::Element& reference)> image_url;
};

/// For `Shaders::collada`. Each `<include>` becomes `<code>`. Ids, assets and the other profiles are left
/// out, and a repeated sid is renamed.
[[nodiscard]] std::string portable_effect(const xml::Element& effect, const xml::Element& instance,
                                          const EffectReferences& references);

}  // namespace daekit
