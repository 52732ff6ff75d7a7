#pragma once

#include <daekit/bindings/collada.hpp>
#include <map>

#include "linkage/internal/materials.hpp"
#include "mapping/import/geometry/images.hpp"
#include "mapping/import/geometry/shaders.hpp"
#include "semantics/transparency.hpp"

namespace daekit {

struct LoadedMaterial {
  std::shared_ptr<const Material> material;
  /// The effect's name for the coordinates of each texture, in the order of `texture_roles`.
  std::array<std::string_view, texture_roles.size()> texcoords;
  bool has_default_grey = true;  ///< The effect gives no diffuse colour.
};

/// What a mesh and a binding change in a material.
struct MaterialUse {
  bool double_sided = false;
  bool has_vertex_colours = false;
  /// For each texture, its place among the mesh's sets of coordinates. One past the second is left out.
  std::array<std::size_t, texture_roles.size()> sets{};

  // NOLINTNEXTLINE(modernize-use-nullptr): a fault of clang-tidy 14
  auto operator<=>(const MaterialUse&) const = default;
};

/// Reads each material and image of one load once.
class MaterialLoader {
 public:
  explicit MaterialLoader(LoadContext& context)
      : context_(context), images_(context), shaders_(context, images_) {}

  /// What a faulty or missing effect does not give keeps the default.
  [[nodiscard]] const LoadedMaterial& load(const collada::material_type& material);
  [[nodiscard]] std::shared_ptr<const Material> adapt(const LoadedMaterial& loaded, MaterialUse use);

 private:
  class EffectReader;

  LoadContext& context_;
  ImageLoader images_;
  ShaderLoader shaders_;
  std::map<const collada::material_type*, LoadedMaterial> materials_;
  std::map<std::pair<const LoadedMaterial*, MaterialUse>, std::shared_ptr<const Material>> adapted_;
  std::map<const xml::Tree*, TransparencyHabit> habits_;
};

/// Whether an `<extra>` of the element sets `double_sided`, as Google Earth, Maya, 3ds Max and Blender write
/// it.
[[nodiscard]] bool marked_double_sided(const Lookup& lookup, const xs::type& element);

}  // namespace daekit
