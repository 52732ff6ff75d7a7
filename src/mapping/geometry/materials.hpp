#pragma once

#include <daekit/bindings/collada.hpp>
#include <daekit/linkage/mesh.hpp>
#include <map>

#include "mapping/context.hpp"

namespace daekit {

struct LoadedMaterial {
  std::shared_ptr<const Material> material;
  std::string_view texcoord;  ///< The effect's name for the coordinates of its diffuse texture.
};

/// Reads each material and image of one load once.
class MaterialLoader {
 public:
  explicit MaterialLoader(LoadContext& context) : context_(context) {}

  /// What a faulty or missing effect does not give keeps the default. `double_sided` forces that flag on.
  [[nodiscard]] const LoadedMaterial& load(const collada::material_type& material, bool double_sided);

  using Images = std::map<const collada::image_type*, std::shared_ptr<const Image>>;

 private:
  LoadContext& context_;
  std::map<std::pair<const collada::material_type*, bool>, LoadedMaterial> materials_;
  Images images_;
};

/// Whether an `<extra>` of the element sets `double_sided`, as Google Earth, Maya, 3ds Max and Blender write
/// it.
[[nodiscard]] bool marked_double_sided(const Lookup& lookup, const xs::type& element);

}  // namespace daekit
