// The libraries of an exported document. Each mesh, material and image is written when it is first used.
#pragma once

#include <map>
#include <set>

#include "conditioning/numbering.hpp"
#include "mapping/export/context.hpp"

namespace daekit::exporting {

/// The names by which an effect asks for the first and the second texture coordinates.
inline constexpr std::array<const char*, 2> texcoord_names{"UV", "UV2"};

class MaterialLibrary {
 public:
  explicit MaterialLibrary(ExportContext& context) : context_(context) {}
  /// The URL of the `<material>`.
  const std::string& url_of(const Material& material);

 private:
  const std::string& url_of(const Image& image);
  void add_shaders(const Shaders& shaders, std::optional<collada::effect_type>& effect,
                   std::optional<collada::instance_effect_type>& instance);

  ExportContext& context_;
  std::map<const Material*, std::string> materials_;
  std::map<const Image*, std::string> images_;
  std::set<std::string> attached_;
};

/// How a link's node draws one of its widgets, in a scene with nodes or without.
[[nodiscard]] Shape shape_of(const Scene& scene, LinkId link, std::size_t index);

/// A `<geometry>` that has been written.
struct Geometry {
  std::string id;
  std::string name;
  std::vector<std::string> symbols;  ///< One for each part; all are empty if it needs no materials.
  /// With a skin, a vertex of the mesh for each position.
  conditioning::Corners vertex_of{};
  std::vector<std::string> target_ids{};
};

class MeshLibrary {
 public:
  /// It will be asked for the shapes of `links`.
  MeshLibrary(ExportContext& context, const Scene& scene, std::span<const LinkId> links);

  /// The shape's geometry and morph targets. Unless it has a skin, `node_from_mesh` is baked in.
  [[nodiscard]] const Geometry& geometry_for(const Shape& shape);
  /// The URL of the `<geometry>` of a shape's mesh; empty for a kind that has none.
  [[nodiscard]] std::string url_of(const CollisionShape& shape);
  /// Whether baking the transforms of its widgets would write the mesh more than once.
  [[nodiscard]] bool is_placed_variously(const Mesh& mesh) const { return various_.contains(&mesh); }

  /// Gives an `<instance_geometry>` or an `<instance_controller>` the widget's name, materials and
  /// properties. `morph` is the URL of a morph that the instance does not lead to.
  template <class Instance>
  void describe(const Widget& widget, const Geometry& geometry, Instance& instance,
                const std::string& morph = {});

 private:
  /// A mesh, the transform that is baked into it, its skin and its targets. Other programs take a skin or a
  /// morph to be part of its geometry.
  using Key = std::tuple<const Mesh*, std::array<double, 16>, const void*, const void*>;

  void add_geometry(const Mesh& mesh, const Geometry& geometry, const conditioning::Numbering& positions);
  std::string add_target(Shape shape, std::size_t index, const Eigen::Affine3d& baked,
                         const conditioning::Numbering& positions);

  ExportContext& context_;
  MaterialLibrary materials_;
  std::set<const Mesh*> painted_;  ///< Those to which some widget gives a material of its own.
  std::set<const Mesh*> various_;
  std::set<std::string>
      target_names_;  ///< assimp tells geometries apart by name, so none that is drawn has one.
  std::map<Key, Geometry> geometries_;
};

}  // namespace daekit::exporting
