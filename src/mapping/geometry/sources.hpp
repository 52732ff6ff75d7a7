#pragma once

#include <daekit/bindings/collada.hpp>
#include <optional>

#include "mapping/context.hpp"
#include "mapping/geometry/mesh_plan.hpp"

namespace daekit {

/// The source that an `<input>` names. If it cannot be used, that is reported: as missing data for positions,
/// and as a fault to tolerate for the other attributes, which a mesh can do without.
[[nodiscard]] std::optional<VertexSource> read_vertex_source(LoadContext& context, std::string_view url,
                                                             const xs::type& input,
                                                             VertexAttribute attribute);

/// "positions", "normals", ...
[[nodiscard]] std::string_view plural_of(VertexAttribute attribute);

/// The target of a URL that the load can do without. Null, and a fault to tolerate, if it is no `T`.
template <class T>
[[nodiscard]] const T* follow_optional(LoadContext& context, std::string_view url, const xs::type& from,
                                       std::string_view consequence) {
  const Followed<T> found = context.lookup.follow<T>(url, from);
  if (!found.target) {
    context.tolerate(reference_fault(context.lookup, url, from), from,
                     found.problem + "; " + std::string(consequence));
  }
  return found.target;
}

}  // namespace daekit
