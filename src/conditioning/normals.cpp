#include <Eigen/Geometry>
#include <numbers>

#include "conditioning/steps.hpp"

namespace daekit::conditioning {
namespace {

/// The corners of the faces that lack normals, primitive by primitive.
struct BareCorners {
  std::vector<float> positions;
  std::vector<Eigen::Vector3d> faces;  ///< The unit normal of each corner's face; zero if that has no area.
  std::vector<double> angles;

  /// A hole's corners take the normal of the outline before them.
  void add_ring(const Primitive& primitive, std::size_t first, std::size_t size, bool is_hole) {
    const Input& input = *primitive.find("POSITION");
    const auto at = [&](std::size_t k) -> Eigen::Vector3d {
      return primitive.vector(first + k % size, input).cast<double>();
    };
    Eigen::Vector3d normal = Eigen::Vector3d::Zero();
    for (std::size_t k = 2; k < size; ++k) normal += (at(k - 1) - at(0)).cross(at(k) - at(0));
    normal = is_hole && !faces.empty() ? faces.back() : normal.stableNormalized();
    for (std::size_t k = 0; k < size; ++k) {
      const Eigen::Vector3d back = at(k + size - 1) - at(k);
      const Eigen::Vector3d on = at(k + 1) - at(k);
      for (const double number : at(k)) positions.push_back(static_cast<float>(number));
      faces.push_back(normal);
      angles.push_back(std::atan2(back.cross(on).norm(), back.dot(on)));
    }
  }

  void add(const Primitive& primitive) {
    for (std::size_t first = 0, ring = 0; first < primitive.corners(); ++ring) {
      const std::size_t size = primitive.runs.empty() ? 3 : primitive.runs[ring];
      add_ring(primitive, first, size, !primitive.holes.empty() && primitive.holes[ring]);
      first += size;
    }
  }

  /// The mean of the faces around each corner that meet its own at a soft edge, weighted by their angles
  /// there.
  [[nodiscard]] std::vector<double> normals() const {
    constexpr double least_cosine = std::numbers::sqrt2 / 2 - 1e-6;
    constexpr std::size_t most_faces_around = 256;
    const Numbering places(positions, 3);
    const Classes around(places);
    std::vector<double> numbers;
    for (std::size_t corner = 0; corner < faces.size(); ++corner) {
      const Eigen::Vector3d& own = faces[corner];
      const std::span<const std::uint32_t> others = around[places.number_of[corner]];
      Eigen::Vector3d sum = Eigen::Vector3d::Zero();
      for (std::size_t k = 0; k < others.size(); k += others.size() / most_faces_around + 1) {
        if (own.isZero(0) || own.dot(faces[others[k]]) >= least_cosine)
          sum += angles[others[k]] * faces[others[k]];
      }
      if (sum.isZero(0)) sum = own.isZero(0) ? Eigen::Vector3d::UnitZ() : own;
      sum.stableNormalize();
      for (const double number : sum) numbers.push_back(std::round(number * 1e6) / 1e6 + 0.0);
    }
    return numbers;
  }
};

Source& add_source(EditedMesh& mesh, repair::NamePool& ids) {
  const std::string_view owner = trim(mesh.element->parent()->attribute("id"));
  const std::string id(ids.fresh(std::string(owner.empty() ? "mesh" : owner) + "-normals"));
  const std::string array_id(ids.fresh(id + "-array"));
  Element& element = mesh.element->add_child("source", mesh.element->child("vertices"));
  element.set_attribute("id", id);
  Element& array = element.add_child("float_array");
  array.set_attribute("id", array_id);
  Element& accessor = element.add_child("technique_common").add_child("accessor");
  accessor.set_attribute("source", '#' + array_id);
  accessor.set_attribute("stride", "3");
  for (const char* name : {"X", "Y", "Z"}) {
    Element& param = accessor.add_child("param");
    param.set_attribute("name", name);
    param.set_attribute("type", "float");
  }
  return mesh.sources.emplace_back(Source{&element, &array, 3, {0, 1, 2}, {}, true});
}

void add_input(Primitive& primitive, Source& source, std::span<const std::uint32_t> items) {
  Element* next = primitive.element->first_child();
  while (next && next->is("input")) next = next->next();
  Element& input = primitive.element->add_child("input", next);
  input.set_attribute("semantic", "NORMAL");
  input.set_attribute("source", '#' + std::string(source.element->attribute("id")));
  input.set_attribute("offset", std::to_string(primitive.stride));
  std::vector<std::uint64_t> wider;
  for (std::size_t corner = 0; corner < items.size(); ++corner) {
    const std::uint64_t* first = &primitive.indices[corner * primitive.stride];
    wider.insert(wider.end(), first, first + primitive.stride);
    wider.push_back(items[corner]);
  }
  primitive.indices = std::move(wider);
  primitive.inputs.push_back({"NORMAL", primitive.stride++, &source});
  primitive.has_new_indices = true;
}

}  // namespace

void add_normals(EditedMesh& mesh, repair::NamePool& ids) {
  std::vector<Primitive*> bare;
  BareCorners corners;
  for (Primitive& primitive : mesh.primitives) {
    const bool has_rings = primitive.topology == Topology::triangles || is_polygonal(primitive.topology);
    if (primitive.has_faces() && has_rings && primitive.stride < Numbering::widest_row &&
        !primitive.find("NORMAL"))
      corners.add(*bare.emplace_back(&primitive));
  }
  if (bare.empty()) return;
  const std::vector<double> normals = corners.normals();
  const Numbering distinct(normals, 3);
  Source& source = add_source(mesh, ids);
  for (const std::size_t row : distinct.row_of)
    source.items.insert(source.items.end(), &normals[3 * row], &normals[3 * row] + 3);
  source.store();
  std::span<const std::uint32_t> rest = distinct.number_of;
  for (Primitive* primitive : bare) {
    add_input(*primitive, source, rest.first(primitive->corners()));
    rest = rest.subspan(primitive->corners());
  }
}

}  // namespace daekit::conditioning
