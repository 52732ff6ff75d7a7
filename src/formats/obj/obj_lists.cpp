#include "formats/obj/obj_lists.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <numeric>

#include "diagnostics/codes/rules.hpp"
#include "formats/common/statements.hpp"
#include "linkage/internal/triangulate.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

using ObjCorners = std::vector<ObjLists::Corner>;

void report_obj_index(const ObjLists& lists, const ObjLists::Face& face, std::size_t corner, std::size_t kind,
                      MeshText& text) {
  constexpr std::array<std::string_view, 3> nouns{"position", "texture coordinate", "normal"};
  constexpr std::array<std::string_view, 3> outcomes{
      "the face is left out", "the face gets no texture coordinates", "the face gets no normals"};
  Statements statement(text.text().substr(static_cast<std::size_t>(face.statement - text.text().data())));
  const std::string_view index = split(statement.words()[corner + 1], '/')[kind];
  text.add({kind == 0 ? text.policy.of_missing_data : text.policy.of_clear_intent, codes::index_range,
            outcomes[kind],
            "OBJ indices start at 1, and a negative one counts back from the last item before its face."},
           index, [&] {
             return fmt::format("the index {} is out of range: the OBJ file has {}", quote(index),
                                counted(lists.counts()[kind], nouns[kind]));
           });
}

/// Drops the texture coordinates or the normals if one is out of range. False if the face cannot be drawn.
bool check_obj_face(const ObjLists& lists, const ObjLists::Face& face, ObjCorners& corners, MeshText& text) {
  const std::array counts = lists.counts();
  for (std::size_t kind = 0; kind < counts.size(); ++kind) {
    const auto bad = std::find_if(corners.begin(), corners.end(), [&](const ObjLists::Corner& corner) {
      return corner[kind] > counts[kind];
    });
    if (bad == corners.end()) continue;
    report_obj_index(lists, face, static_cast<std::size_t>(bad - corners.begin()), kind, text);
    if (kind == 0) return false;
    for (ObjLists::Corner& corner : corners) corner[kind] = 0;
  }
  return std::all_of(corners.begin(), corners.end(), [&](const ObjLists::Corner& corner) {
    return lists.positions[corner[0] - 1].allFinite();
  });
}

/// Cuts polygons into triangles, and keeps its buffers between them.
class ObjPolygonCutter {
 public:
  /// The places in `corners` of the triangles' corners. A convex quad is cut along its shorter diagonal.
  const std::vector<std::uint32_t>& cut(const ObjCorners& corners,
                                        std::span<const Eigen::Vector3f> positions) {
    if (corners.size() == 3) return triangles_ = {0, 1, 2};
    points_.clear();
    for (const ObjLists::Corner& corner : corners) points_.push_back(positions[corner[0] - 1]);
    ring_.resize(corners.size());
    std::iota(ring_.begin(), ring_.end(), 0U);
    if (corners.size() == 4 &&
        (points_[0] - points_[2]).squaredNorm() >= (points_[1] - points_[3]).squaredNorm())
      ring_ = {1, 2, 3, 0};
    const std::array sizes{static_cast<std::uint32_t>(ring_.size())};
    triangles_.clear();
    triangulate({ring_, sizes}, points_, triangles_);
    return triangles_;
  }

 private:
  std::vector<Eigen::Vector3f> points_;
  std::vector<std::uint32_t> ring_;
  std::vector<std::uint32_t> triangles_;
};

/// Gives the mesh, whose indices are places in `corners`, one vertex for each different corner.
void weld_obj_corners(const ObjLists& lists, ObjCorners corners, Mesh& mesh) {
  if (corners.empty()) return;
  while (corners.size() % 3 != 0) corners.push_back(corners.back());  // meshoptimizer expects triangles
  std::vector<std::uint32_t> vertices(corners.size());
  const std::size_t count = meshopt_generateVertexRemap(
      vertices.data(), nullptr, corners.size(), corners.data(), corners.size(), sizeof(ObjLists::Corner));
  const auto is_used = [&](std::size_t kind) {
    return std::any_of(corners.begin(), corners.end(),
                       [&](const ObjLists::Corner& corner) { return corner[kind] != 0; });
  };
  mesh.positions.resize(count);
  if (!lists.colours.empty()) mesh.colours.resize(count);
  if (is_used(1)) mesh.texcoords.resize(count, Eigen::Vector2f::Zero());
  if (is_used(2)) mesh.normals.resize(count, Eigen::Vector3f::Zero());
  for (std::size_t k = 0; k < corners.size(); ++k) {
    const auto [position, texcoord, normal] = corners[k];
    mesh.positions[vertices[k]] = lists.positions[position - 1];
    if (!lists.colours.empty()) mesh.colours[vertices[k]] = lists.colours[position - 1];
    if (texcoord != 0) mesh.texcoords[vertices[k]] = lists.texcoords[texcoord - 1];
    if (normal != 0) mesh.normals[vertices[k]] = lists.normals[normal - 1];
  }
  for (MeshPart& part : mesh.parts) {
    for (std::uint32_t& index : part.triangles) index = vertices[index];
    for (std::uint32_t& index : part.lines) index = vertices[index];
  }
}

}  // namespace

Mesh mesh_of(const ObjLists& lists, std::size_t parts, MeshText& text) {
  Mesh mesh;
  mesh.parts.resize(parts);
  ObjCorners kept;
  kept.reserve(lists.corners.size() + 2);
  ObjCorners corners;
  ObjPolygonCutter cutter;
  std::span<const ObjLists::Corner> rest = lists.corners;
  for (const ObjLists::Face& face : lists.faces) {
    corners.assign(rest.data(), rest.data() + face.size);
    rest = rest.subspan(face.size);
    if (!check_obj_face(lists, face, corners, text)) continue;
    const auto first = static_cast<std::uint32_t>(kept.size());
    kept.insert(kept.end(), corners.begin(), corners.end());
    MeshPart& part = mesh.parts[face.part];
    if (face.is_line) {
      for (std::uint32_t k = 1; k < face.size; ++k)
        part.lines.insert(part.lines.end(), {first + k - 1, first + k});
    } else {
      for (const std::uint32_t corner : cutter.cut(corners, lists.positions))
        part.triangles.push_back(first + corner);
    }
  }
  weld_obj_corners(lists, std::move(kept), mesh);
  return mesh;
}

}  // namespace daekit
