// What can be done to a mesh. <daekit/conditioning/condition.hpp> says what each step means.
#pragma once

#include <daekit/conditioning/condition.hpp>

#include "conditioning/meshes.hpp"
#include "diagnostics/reporter.hpp"
#include "io/context.hpp"

namespace daekit::conditioning {

/// False if some sources had to stay as they are.
bool weld(EditedMesh& mesh, const IdTable<Element>& ids);
void add_normals(EditedMesh& mesh, repair::NamePool& ids);

// These are for a primitive that has faces, and all but the first for triangles.
void triangulate(Primitive& primitive);
void simplify(const EditedMesh& mesh, Primitive& primitive, double share);
void reorder(Primitive& primitive);
void make_strips(Primitive& primitive);

void add_counts(const EditedMesh& mesh, MeshCounts& counts);

/// Takes the steps that the options ask for on each mesh of a valid tree.
[[nodiscard]] Conditioned condition_tree(xml::Tree& tree, const ConditionOptions& options,
                                         const Context& context, Reporter& reporter);

}  // namespace daekit::conditioning
