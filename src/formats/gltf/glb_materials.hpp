#pragma once

#include <tiny_gltf.h>

#include "formats/common/textures.hpp"

namespace daekit {

/// Fills a glTF model's materials, textures, samplers and images, and stores each once.
class GlbMaterials {
 public:
  GlbMaterials(tinygltf::Model& model, Output& output) : model_(model), output_(output), images_(output) {}

  /// For a primitive with this many sets of texture coordinates.
  [[nodiscard]] int index_of(const Material& material, std::size_t texcoord_sets);
  /// Counts what glTF has no place for in the materials so far.
  void report_ambient_colours();

 private:
  /// Without the textures whose coordinates are missing, which it reports.
  Material drawable(Material material, std::size_t texcoord_sets);
  void set_base_colour(const Material& material, tinygltf::Material& stored);
  void set_lighting(const Material& material, tinygltf::Material& stored);
  void set_specular(const Material& material, tinygltf::Material& stored);
  /// False, and nothing is set, for a null image.
  template <class Info>
  bool set_texture(Info& info, const PortableImage* image, const Texture& texture);
  int texture_index(const PortableImage& image, const Texture& texture);
  const std::string& use_extension(const std::string& name);

  tinygltf::Model& model_;
  Output& output_;
  PortableImages images_;
  std::size_t ambient_colours_ = 0;
  std::map<std::pair<const Material*, std::size_t>, int> materials_;
  std::map<const PortableImage*, int> image_indices_;
  std::map<std::array<int, 4>, int> samplers_;
  std::map<std::pair<int, int>, int> textures_;
};

}  // namespace daekit
