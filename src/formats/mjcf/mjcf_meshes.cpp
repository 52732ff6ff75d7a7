#include "formats/mjcf/mjcf_meshes.hpp"

#include "formats/obj/mtl.hpp"
#include "formats/obj/obj.hpp"

namespace daekit {
namespace {

/// MuJoCo refuses a mesh without area, or with fewer than four vertices. False for the first.
bool make_acceptable(Mesh& mesh) {
  if (mesh.parts.empty()) return false;
  std::vector<std::uint32_t>& corners = mesh.parts[0].triangles;
  const auto has_area = [&](std::size_t first) {
    const Eigen::Vector3f& origin = mesh.positions[corners[first]];
    return (mesh.positions[corners[first + 1]] - origin)
               .cross(mesh.positions[corners[first + 2]] - origin)
               .norm() > 1e-12F;
  };
  std::size_t first = 0;
  while (first < corners.size() && !has_area(first)) first += 3;
  if (first == corners.size()) return false;
  const std::array<std::uint32_t, 3> split{corners[first], corners[first + 1], corners[first + 2]};
  const auto is_elsewhere = [&](const Eigen::Vector3f& position) {
    return std::none_of(split.begin(), split.end(),
                        [&](std::uint32_t corner) { return mesh.positions[corner] == position; });
  };
  if (std::any_of(mesh.positions.begin(), mesh.positions.end(), is_elsewhere)) return true;
  const auto middle = static_cast<std::uint32_t>(mesh.positions.size());
  const auto add_middle = [&](auto& values) {
    if (!values.empty()) values.push_back((values[split[0]] / 2 + values[split[1]] / 2).eval());
  };
  add_middle(mesh.positions);
  add_middle(mesh.normals);
  add_middle(mesh.texcoords);
  corners[first + 1] = middle;
  corners.insert(corners.end(), {middle, split[1], split[2]});
  return true;
}

}  // namespace

std::string MjcfMeshes::add(const Mesh& mesh, const Eigen::Matrix3d& linear) {
  BakedMesh copy{baker_.bake(mesh, Eigen::Affine3d(Eigen::Matrix3d(linear * model_.linkage.meter))), {}};
  if (!make_acceptable(copy.mesh)) return {};
  const std::string file =
      model_.output.add_file(mesh.name, ".obj", ObjWriter().text(copy, model_.output.context));
  std::string name = names_.claim(obj_name(mesh.name));
  xml::add(model_.assets, "mesh", {{"name", name}, {"file", file}, {"inertia", "shell"}});
  return name;
}

}  // namespace daekit
