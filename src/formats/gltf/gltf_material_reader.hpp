#pragma once

#include "formats/gltf/gltf_source.hpp"
#include "linkage/internal/materials.hpp"

namespace daekit::gltf {

/// The inverse of GlbMaterials. It reads each material and image once, when it is needed.
class MaterialReader {
 public:
  explicit MaterialReader(Source& source) : source_(source) {}

  /// The default material for -1.
  [[nodiscard]] std::shared_ptr<const Material> material(int index);

 private:
  void read_surface(const Json& given, Material& material);
  void read_lighting(const Json& given, Material& material);
  /// Nothing if the owner has none of this name, or its image cannot be read.
  [[nodiscard]] std::optional<Texture> texture(const Json& owner, const char* name);
  [[nodiscard]] std::shared_ptr<const Image> read_image(int index);

  Source& source_;
  std::map<int, std::shared_ptr<const Material>> materials_;
  std::map<int, std::shared_ptr<const Image>> images_;
  SharedImages shared_images_;
};

}  // namespace daekit::gltf
