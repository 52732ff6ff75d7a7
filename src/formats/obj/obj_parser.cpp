#include "formats/obj/obj_parser.hpp"

#include <tiny_obj_loader.h>

#include <array>
#include <set>
#include <sstream>

#include "support/text.hpp"

namespace daekit {
namespace {

class SuppliedLibraries final : public tinyobj::MaterialReader {
 public:
  explicit SuppliedLibraries(const MtlSupplier& supplier) : supplier_(supplier) {}

  /// Always false, as tinyobjloader stops at the first library of a line that is read.
  bool operator()(const std::string& name, std::vector<tinyobj::material_t>* materials,
                  std::map<std::string, int>* places, std::string* warning, std::string* error) override {
    const std::optional<std::string> text = asked_.insert(name).second ? supplier_(name) : std::nullopt;
    if (!text) return false;
    std::istringstream stream(*text);
    tinyobj::LoadMtl(places, materials, &stream, warning, error);
    return false;
  }

 private:
  const MtlSupplier& supplier_;
  std::set<std::string> asked_{""};
};

/// tinyobjloader ends a library's name at a space, and drops backslashes. Exporters write a name as it is, so
/// here one ends only at ".mtl".
std::string escaped_names(std::string_view names) {
  std::string escaped;
  bool is_between = false;
  for (std::size_t k = 0; k < names.size(); ++k) {
    if (names.substr(k, 2) == "\\ ") continue;
    is_between = names[k] == ' ' && (is_between || escaped.ends_with(".mtl") || escaped.ends_with(".MTL"));
    if (names[k] == ' ' && !is_between) escaped += '\\';
    escaped += names[k] == '\\' ? '/' : names[k];
  }
  return escaped;
}

std::string with_escaped_libraries(std::string_view text) {
  constexpr std::string_view keyword = "mtllib ";
  std::string escaped;
  for (std::size_t found = 0; (found = text.find(keyword)) != std::string_view::npos;) {
    escaped += text.substr(0, found + keyword.size());
    text.remove_prefix(found + keyword.size());
    const std::string_view names = text.substr(0, text.find_first_of("\r\n"));
    escaped += escaped_names(trim(names));
    text.remove_prefix(names.size());
  }
  return escaped += text;
}

ObjMaterial material_from(const tinyobj::material_t& given) {
  const auto colour = [](const tinyobj::real_t* rgb) { return Eigen::Vector4d(rgb[0], rgb[1], rgb[2], 1); };
  return {{.name = given.name,
           .shading = given.illum >= 2 ? Shading::blinn : Shading::lambert,
           .emission = colour(given.emission),
           .ambient = colour(given.ambient),
           .diffuse = colour(given.diffuse),
           .specular = colour(given.specular),
           .shininess = given.shininess,
           .opacity = given.dissolve},
          given.diffuse_texname};
}

/// Appends item `index` of a flat list, or zeros for a negative one. False if the list is too short.
template <int Width>
bool take_item(const std::vector<tinyobj::real_t>& list, int index,
               std::vector<Eigen::Matrix<float, Width, 1>>& to) {
  using Item = Eigen::Matrix<float, Width, 1>;
  const std::size_t first = static_cast<std::size_t>(index) * Width;
  if (index >= 0 && first + Width > list.size()) return false;
  if (!list.empty()) to.push_back(index < 0 ? Item::Zero() : Item(&list[first]));
  return true;
}

bool take_vertex(const tinyobj::attrib_t& lists, const tinyobj::index_t& corner, Mesh& mesh) {
  if (corner.vertex_index < 0 || !take_item(lists.vertices, corner.vertex_index, mesh.positions))
    return false;
  if (lists.colors.size() == lists.vertices.size())
    mesh.colours.emplace_back(
        Eigen::Vector3f(&lists.colors[3 * static_cast<std::size_t>(corner.vertex_index)]).homogeneous());
  return take_item(lists.normals, corner.normal_index, mesh.normals) &&
         take_item(lists.texcoords, corner.texcoord_index, mesh.texcoords);
}

}  // namespace

ObjModel parse_by_tinyobj(std::string_view text, const MtlSupplier& libraries) {
  tinyobj::attrib_t lists;
  std::vector<tinyobj::shape_t> shapes;
  std::vector<tinyobj::material_t> materials;
  std::string warning;
  std::string error;
  std::istringstream stream(with_escaped_libraries(text));
  SuppliedLibraries reader(libraries);
  if (!tinyobj::LoadObj(&lists, &shapes, &materials, &warning, &error, &stream, &reader, true, false))
    return {.problem = error.substr(0, error.find('\n'))};

  ObjModel model;
  std::map<int, std::size_t> parts;
  std::map<std::array<int, 3>, std::uint32_t> vertices;
  for (const tinyobj::shape_t& shape : shapes) {
    for (std::size_t k = 0; k < shape.mesh.indices.size(); ++k) {
      const int material = shape.mesh.material_ids.at(k / 3);
      const auto [part, is_new_part] = parts.try_emplace(material, parts.size());
      if (is_new_part) {
        const auto& added = model.materials.emplace_back(
            material < 0 ? std::nullopt
                         : std::optional(material_from(materials.at(static_cast<std::size_t>(material)))));
        model.mesh.parts.push_back({added ? added->material.name : "", {}, {}});
      }
      const tinyobj::index_t& corner = shape.mesh.indices[k];
      const auto [vertex, is_new] =
          vertices.try_emplace({corner.vertex_index, corner.normal_index, corner.texcoord_index},
                               static_cast<std::uint32_t>(vertices.size()));
      if (is_new && !take_vertex(lists, corner, model.mesh))
        return {.problem = "a face names a vertex that is not there"};
      model.mesh.parts[part->second].triangles.push_back(vertex->second);
    }
  }
  return model;
}

}  // namespace daekit
