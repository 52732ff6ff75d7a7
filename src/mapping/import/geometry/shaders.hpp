#pragma once

#include "mapping/import/geometry/images.hpp"

namespace daekit {

/// Reads the GLSL, CG, GLES and GLES2 profiles of the materials of one load.
class ShaderLoader {
 public:
  /// Each material has its own copy of the code, so all of them together may have only so many bytes.
  static constexpr std::size_t most_bytes = std::size_t{256} << 20;

  ShaderLoader(LoadContext& context, ImageLoader& images) : context_(context), images_(images) {}

  /// Null if the effect has no such profile.
  [[nodiscard]] std::shared_ptr<const Shaders> load(const xml::Element& effect, const xml::Element& instance);

 private:
  class Reader;

  /// The text of a `<code>` or an `<include>`. Null if the file is not read.
  const std::string* code_of(const xml::Element& source);

  LoadContext& context_;
  ImageLoader& images_;
  std::unordered_map<const xml::Element*, std::optional<std::string>> code_;
  std::size_t bytes_ = 0;
};

}  // namespace daekit
