// Where the numbers of a mesh lie in the typed tree. A plan borrows them, and its indices are not yet
// checked.
#pragma once

#include <array>
#include <cstdint>
#include <daekit/linkage/basics.hpp>
#include <span>
#include <string_view>
#include <vector>

#include "semantics/layout.hpp"

namespace daekit {

/// A source, seen through its accessor. All `count` items lie within the array.
struct VertexSource {
  const xs::type* element = nullptr;  ///< Null: there is none.
  const double* floats = nullptr;     ///< The first item; either this or `ints` is set.
  const std::int64_t* ints = nullptr;
  std::size_t stride = 0;
  std::uint32_t count = 0;
  std::uint32_t width = 0;                 ///< How many of `columns` are set.
  std::array<std::uint32_t, 4> columns{};  ///< Where the named params are in an item.
};

/// Indexes the arrays that hold one thing for each attribute of a vertex.
enum VertexAttribute : std::uint8_t {
  position_attribute,
  normal_attribute,
  colour_attribute,
  texcoord_attribute,
  second_texcoord_attribute
};
inline constexpr std::size_t vertex_attributes = 5;

/// One `<triangles>`, `<polylist>` and so on, with the sources that its inputs lead to.
struct PrimitivePlan : PrimitiveView {
  using PrimitiveView::PrimitiveView;

  /// Where a fault in the indices is reported: the `<p>` if it is the only list, else the primitive.
  [[nodiscard]] const xml::Element& place_of_indices() const {
    const xml::Element* list = lists.size() == 1 ? element->child("p") : nullptr;
    return list ? *list : *element;
  }

  std::string_view slot;
  std::array<VertexSource, vertex_attributes> sources;
  std::array<std::size_t, vertex_attributes> offsets{};
  std::vector<std::uint64_t> texcoord_sets;  ///< Those that it offers; the first two are in `sources`.
};

struct MeshPlan {
  std::string_view name;
  SourceElementPtr source_element;
  std::vector<PrimitivePlan> primitives;  ///< None is empty, and together they have fewer than 2^32 corners.
};

}  // namespace daekit
