// What a link looks like: meshes, materials, and the widgets that bind them.
#pragma once

#include <daekit/api.hpp>
#include <daekit/linkage/basics.hpp>
#include <daekit/linkage/shaders.hpp>
#include <memory>
#include <optional>
#include <vector>

namespace daekit {

/// The primitives of one material slot. Every index is less than the mesh's number of positions.
struct MeshPart {
  std::string slot;                      ///< The material symbol; may be empty.
  std::vector<std::uint32_t> triangles;  ///< Three indices each, counter-clockwise seen from outside.
  std::vector<std::uint32_t> lines;      ///< Two indices each.
};

/// One vertex buffer. Each attribute is either empty or as long as `positions`.
struct Mesh {
  std::string name;
  std::vector<Eigen::Vector3f> positions;
  std::vector<Eigen::Vector3f> normals;    ///< Zero for a vertex that has none, where others do.
  std::vector<Eigen::Vector4f> colours;    ///< RGBA.
  std::vector<Eigen::Vector2f> texcoords;  ///< As in COLLADA: (0, 0) is the image's lower left corner.
  std::vector<MeshPart> parts;
  /// For each vertex, the index of its position in the file, by which skins and morphs know it. Empty for a
  /// mesh that was made in code.
  std::vector<std::uint32_t> source_indices{};
  std::vector<Eigen::Vector2f> second_texcoords{};  ///< Only beside `texcoords`.
  SourceElementPtr source_element{};
};

struct Image {
  std::string name;
  std::string url;                  ///< As the file spells it; empty for an embedded image.
  std::vector<std::uint8_t> bytes;  ///< The encoded file (PNG, JPEG, ...); empty if it was not read.
  SourceElementPtr source_element{};
};

enum class Wrap : std::uint8_t { repeat, mirror, clamp };

enum class Filter : std::uint8_t { unspecified, none, nearest, linear };

struct Texture {
  std::shared_ptr<const Image> image;  ///< Never null.
  Wrap wrap_s = Wrap::repeat;
  Wrap wrap_t = Wrap::repeat;
  Filter mag_filter = Filter::unspecified;
  Filter min_filter = Filter::unspecified;
  Filter mip_filter = Filter::unspecified;  ///< `none` turns mipmaps off.
  /// The image is read at the coordinates times `repeat`, turned by `rotation`, plus `offset`.
  Eigen::Vector2d repeat{1, 1};
  Eigen::Vector2d offset{0, 0};
  bool uses_second_texcoords = false;
  double rotation = 0;            ///< Counter-clockwise about (0, 0).
  Eigen::Vector3d tint{1, 1, 1};  ///< Multiplies the colours of a diffuse, emission or specular texture.
  double strength = 1;            ///< Of a normal texture, or of an ambient one as occlusion.
};

enum class Shading : std::uint8_t { constant, lambert, phong, blinn };

/// COLLADA's `opaque`: whether alpha or luminance counts, and whether one or zero of it is opaque.
enum class OpacityMode : std::uint8_t { alpha_one, alpha_zero, rgb_one, rgb_zero };

/// What opacity does, as in glTF.
enum class AlphaMode : std::uint8_t {
  opaque,
  mask,  ///< Each point is clear if its opacity is below `Material::alpha_cutoff`, and else opaque.
  blend,
};

/// COLLADA's profile_COMMON model, with what glTF adds. Colours are RGBA in the space of `Linkage::colours`,
/// and a texture replaces the colour of its name.
struct Material {
  std::string name = "default";
  Shading shading = Shading::lambert;
  Eigen::Vector4d emission{0, 0, 0, 1};
  Eigen::Vector4d ambient{0, 0, 0, 1};
  Eigen::Vector4d diffuse{0.8, 0.8, 0.8, 1};
  Eigen::Vector4d specular{0, 0, 0, 1};
  double shininess = 0;
  double opacity = 1;  ///< 1 is opaque.
  bool double_sided = false;
  std::optional<Texture> diffuse_texture;
  std::optional<Texture> emission_texture{};
  std::optional<Texture> ambient_texture{};
  std::optional<Texture> specular_texture{};
  std::optional<Texture> normal_texture{};  ///< In tangent space.
  std::optional<Texture> bump_texture{};    ///< Heights, unless it has the blue of a normal map.
  /// With `a` for a texel's alpha or luminance times `opacity_texture_factor`, `opacity` is multiplied by `a`
  /// in a `_one` mode, and by `1 - a` in a `_zero` mode.
  std::optional<Texture> opacity_texture{};
  OpacityMode opacity_mode = OpacityMode::alpha_one;
  double opacity_texture_factor = 1;
  std::shared_ptr<const Shaders> shaders{};  ///< Null if the effect has only the common profile.
  SourceElementPtr source_element{};
  std::optional<AlphaMode> alpha_mode{};  ///< Without one, the opacity and the texels decide.
  double alpha_cutoff = 0.5;
  double metallic = 0;
  double roughness = unset;  ///< If not set, the shininess gives it.
  /// Its green multiplies `roughness`, and its blue `metallic`.
  std::optional<Texture> metallic_roughness_texture{};
};

/// One instance of a mesh on a link.
struct Widget {
  std::string name;
  std::shared_ptr<const Mesh> mesh;
  /// One for each of the mesh's parts. A Linkage fills missing and null entries with `default_material()`.
  std::vector<std::shared_ptr<const Material>> materials;
  /// May scale, shear and mirror. Under a mirror, the faces that point outward in the mesh still do.
  Eigen::Affine3d link_from_mesh = Eigen::Affine3d::Identity();
  Properties properties;
};

/// The one shared `Material{}`, which a part has if it is given no other. It is grey, but leaves the colours
/// of vertices as they are.
///
///     Material red = *default_material();
///     red.diffuse = {1, 0, 0, 1};
[[nodiscard]] DAEKIT_API const std::shared_ptr<const Material>& default_material();
/// Throws std::invalid_argument if an index is out of range, a triangle or line is incomplete, or the
/// normals, colours or texture coordinates are neither empty nor one for each position.
///
///     check_mesh({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .parts = {{.triangles = {0, 1, 2}}}});
DAEKIT_API void check_mesh(const Mesh& mesh);

/// The triangles of all parts together.
///
///     std::cout << count_triangles(*sphere_mesh(1)) << '\n';
[[nodiscard]] DAEKIT_API std::size_t count_triangles(const Mesh& mesh);

/// A copy with the transform baked in. Normals stay unit and outward; a mirror reverses each triangle.
///
///     const Widget& widget = linkage.widgets(linkage.find_link("hand")).front();
///     const Mesh in_link = transformed(*widget.mesh, widget.link_from_mesh);
[[nodiscard]] DAEKIT_API Mesh transformed(const Mesh& mesh, const Eigen::Affine3d& transform);

/// Closed shapes with normals and one part, centred on the origin; a cylinder lies along z. They throw
/// std::invalid_argument unless the sizes are positive and there are at least 3 segments to a full turn.
///
///     const auto plate = box_mesh({1, 1, 0.1}), rod = cylinder_mesh(0.05, 1), ball = sphere_mesh(0.2, 16);
[[nodiscard]] DAEKIT_API std::shared_ptr<const Mesh> box_mesh(const Eigen::Vector3d& size);
[[nodiscard]] DAEKIT_API std::shared_ptr<const Mesh> cylinder_mesh(double radius, double length,
                                                                   int segments = 32);
[[nodiscard]] DAEKIT_API std::shared_ptr<const Mesh> sphere_mesh(double radius, int segments = 32);

}  // namespace daekit
