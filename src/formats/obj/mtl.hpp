#pragma once

#include "formats/common/textures.hpp"

namespace daekit {

/// A name that OBJ and MTL files can hold.
[[nodiscard]] std::string obj_name(std::string_view name);

/// Spells the entries of a material library, and adds each of their images to the output once.
class MtlWriter {
 public:
  explicit MtlWriter(Output& output) : output_(output), images_(output) {}

  [[nodiscard]] std::string entry(const Material& material, const std::string& name);

 private:
  /// Empty for a null image.
  std::string map_line(std::string_view key, const PortableImage* image, const Texture& texture);
  /// Empty unless the texture can be written.
  std::string map_line(std::string_view key, const std::optional<Texture>& texture);

  Output& output_;
  PortableImages images_;
  std::map<const PortableImage*, std::string> files_;
};

}  // namespace daekit
