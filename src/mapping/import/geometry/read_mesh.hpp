#pragma once

#include <daekit/bindings/collada.hpp>
#include <map>
#include <optional>

#include "mapping/import/common/context.hpp"
#include "mapping/import/geometry/mesh_plan.hpp"

namespace daekit {

/// The sets of texture coordinates to take first for each material symbol. After those come the lowest.
using TexcoordChoice = std::map<std::string_view, std::vector<std::uint64_t>>;

/// Follows the references of a geometry and checks the lengths of its lists. A faulty primitive is reported
/// and left out. Empty if the geometry is not a mesh, or is damaged.
[[nodiscard]] std::optional<MeshPlan> plan_mesh(LoadContext& context, const collada::geometry_type& geometry,
                                                const TexcoordChoice& choice);

}  // namespace daekit
