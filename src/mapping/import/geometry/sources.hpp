#pragma once

#include <daekit/bindings/collada.hpp>
#include <optional>

#include "mapping/import/common/context.hpp"
#include "mapping/import/geometry/mesh_plan.hpp"

namespace daekit {

/// A source of numbers, seen through its accessor. It borrows the array.
struct NumberSource {
  const double* floats = nullptr;  ///< The first item; either this or `ints` is set.
  const std::int64_t* ints = nullptr;
  std::size_t size = 0;  ///< How many numbers the array has from there on.
  std::size_t stride = 1;
  std::uint64_t count = 0;           ///< As the accessor states it; the array may hold fewer items.
  std::size_t span = 0;              ///< Of all params.
  std::vector<std::uint32_t> named;  ///< Where the numbers of the named params are in an item.
  std::string problem;               ///< If the source cannot be read: "has no accessor", ...

  [[nodiscard]] double operator[](std::size_t at) const {
    return floats ? floats[at] : static_cast<double>(ints[at]);
  }
};

[[nodiscard]] NumberSource view_numbers(LoadContext& context, const collada::source_type& element);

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
