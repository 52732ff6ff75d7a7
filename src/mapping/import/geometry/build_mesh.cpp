#include "mapping/import/geometry/build_mesh.hpp"

#include <algorithm>
#include <unordered_map>

#include "conditioning/assembly.hpp"
#include "mapping/import/geometry/weld.hpp"

namespace daekit {
namespace {

void append_indices(std::vector<std::uint32_t>& out, std::vector<std::uint32_t>&& indices) {
  if (out.empty()) {
    out = std::move(indices);
  } else {
    out.insert(out.end(), indices.begin(), indices.end());
  }
}

/// Moves the positions that are not finite to the origin. Empty if there are none, else which they were.
std::vector<bool> reset_not_finite(std::vector<Eigen::Vector3f>& positions) {
  std::vector<bool> lost;
  if (are_finite(positions)) return lost;
  for (std::size_t k = 0; k < positions.size(); ++k) {
    if (positions[k].allFinite()) continue;
    lost.resize(positions.size());
    lost[k] = true;
    positions[k].setZero();
  }
  return lost;
}

/// Removes the groups of `size` indices that use a lost vertex, and returns how many.
std::size_t remove_faces(std::vector<std::uint32_t>& indices, std::ptrdiff_t size,
                         const std::vector<bool>& lost) {
  std::vector<std::uint32_t> kept;
  for (auto face = indices.begin(); face != indices.end(); face += size) {
    if (std::none_of(face, face + size, [&](std::uint32_t vertex) { return lost[vertex]; })) {
      kept.insert(kept.end(), face, face + size);
    }
  }
  indices.swap(kept);
  return (kept.size() - indices.size()) / static_cast<std::size_t>(size);
}

}  // namespace

BuiltMesh build_mesh(const MeshPlan& plan, unsigned threads) {
  BuiltMesh built;
  std::vector<WeldedPrimitive> primitives;
  primitives.reserve(plan.primitives.size());
  for (const PrimitivePlan& primitive : plan.primitives) {
    const IndexSurvey survey = survey_indices(primitive);
    const auto in_range = [&](VertexAttribute attribute) {
      const VertexSource& source = primitive.sources[attribute];
      if (!source.element || survey.largest[attribute] < source.count) return true;
      built.index_faults.push_back({&primitive, attribute, survey.largest[attribute]});
      return false;
    };
    if (!in_range(position_attribute)) continue;
    for (const auto attribute :
         {normal_attribute, colour_attribute, texcoord_attribute, second_texcoord_attribute})
      in_range(attribute);
    primitives.push_back({&primitive, survey});
  }

  Mesh mesh{.name = std::string(plan.name), .source_element = plan.source_element};
  weld_vertices(primitives, mesh, threads);
  const std::vector<bool> lost = reset_not_finite(mesh.positions);
  std::unordered_map<std::string_view, std::size_t> parts;
  for (WeldedPrimitive& primitive : primitives) {
    const auto [part, is_new] = parts.try_emplace(primitive.plan->slot, mesh.parts.size());
    if (is_new) mesh.parts.push_back({.slot = std::string(primitive.plan->slot)});
    const PrimitiveView& view = *primitive.plan;
    append_indices(
        is_linear(view.topology) ? mesh.parts[part->second].lines : mesh.parts[part->second].triangles,
        conditioning::assemble(view.topology, view.runs(), view.holes, std::move(primitive.corners),
                               mesh.positions));
  }
  if (!lost.empty()) {
    for (MeshPart& part : mesh.parts) {
      built.not_finite += remove_faces(part.triangles, 3, lost) + remove_faces(part.lines, 2, lost);
    }
  }
  std::erase_if(mesh.parts,
                [](const MeshPart& part) { return part.triangles.empty() && part.lines.empty(); });
  built.mesh = std::make_shared<const Mesh>(std::move(mesh));
  return built;
}

}  // namespace daekit
