#include "conditioning/steps.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/repair.hpp"

namespace daekit::conditioning {
namespace {

std::string describe(const Conditioned& counts) {
  constexpr std::array<std::pair<std::size_t MeshCounts::*, std::string_view>, 5> names{
      {{&MeshCounts::positions, "positions"},
       {&MeshCounts::vertices, "vertices"},
       {&MeshCounts::faces, "faces"},
       {&MeshCounts::triangles, "triangles"},
       {&MeshCounts::cache_misses, "cache misses"}}};
  std::vector<std::string> parts;
  parts.reserve(names.size());
  for (const auto& [count, name] : names)
    parts.push_back(fmt::format("{} {} -> {}", name, counts.before.*count, counts.after.*count));
  return fmt::format("{}", fmt::join(parts, ", "));
}

/// A twin follows the primitive that it belongs to.
template <class Step>
void for_each_with_faces(DocumentMeshes& document, const Context& context, Step step) {
  for (EditedMesh& mesh : document.meshes) {
    for (Primitive& primitive : mesh.primitives) {
      context.check_stop();
      if (primitive.has_faces() && !primitive.is_twin) step(mesh, primitive);
    }
  }
}

}  // namespace

Conditioned condition_tree(xml::Tree& tree, const ConditionOptions& options, const Context& context,
                           Reporter& reporter) {
  DocumentMeshes document(*tree.root);
  Conditioned counts;
  for (const Element* mesh : document.unreadable)
    reporter.add(
        codes::not_conditioned, *mesh,
        "this mesh is faulty, or its data lies in another document or is not numbers; it stays as it is");
  const bool simplifies = options.simplify < 1;
  const bool welds = options.weld || simplifies;
  const bool triangulates = options.triangulate || options.reorder || options.strips || simplifies;
  for (EditedMesh& mesh : document.meshes) {
    add_counts(mesh, counts.before);
    if (welds && !weld(mesh, document.ids))
      reporter.add(codes::not_conditioned, *mesh.element,
                   "a morph or another element depends on the order of some of this mesh's values; those are "
                   "not welded");
  }
  for_each_with_faces(document, context, [&](const EditedMesh& mesh, Primitive& primitive) {
    // The corners of a fan or a strip are shared, and so cannot have the normals of a sharp edge.
    const bool needs_own_corners =
        options.normals && !is_polygonal(primitive.topology) && !primitive.find("NORMAL");
    if (triangulates || needs_own_corners) triangulate(primitive);
    if (simplifies) simplify(mesh, primitive, options.simplify);
  });
  repair::NamePool ids(*tree.root, "id");
  for (EditedMesh& mesh : document.meshes) {
    if (options.normals) add_normals(mesh, ids);
  }
  for_each_with_faces(document, context, [&](const EditedMesh& /*mesh*/, Primitive& primitive) {
    if (options.reorder) reorder(primitive);
    if (options.strips) make_strips(primitive);
  });
  for (EditedMesh& mesh : document.meshes) {
    if (simplifies) weld(mesh, document.ids);
    for (const Primitive& primitive : mesh.primitives) primitive.store();
    add_counts(mesh, counts.after);
  }
  reporter.add(codes::conditioned, Location{tree.file}, describe(counts));
  return counts;
}

}  // namespace daekit::conditioning
