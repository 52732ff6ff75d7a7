// How arrays, accessors and index lists are laid out.
#pragma once

#include <forward_list>

#include "semantics/elements.hpp"
#include "xml/numbers.hpp"

namespace daekit {

using IndexSpan = std::span<const std::uint64_t>;

/// The kinds of primitive, by the names of their elements.
enum class Topology : std::uint8_t { lines, linestrips, triangles, trifans, tristrips, polylist, polygons };

/// The element must be a primitive.
[[nodiscard]] Topology topology_of(const xml::Element& primitive);

[[nodiscard]] constexpr bool is_linear(Topology kind) { return kind <= Topology::linestrips; }
[[nodiscard]] constexpr bool is_polygonal(Topology kind) { return kind >= Topology::polylist; }
/// The corners of a line or a triangle, and the fewest that a strip, a fan or a polygon needs.
[[nodiscard]] constexpr std::uint64_t least_corners(Topology kind) { return is_linear(kind) ? 2 : 3; }

/// The number of items in a list; 0 for null.
[[nodiscard]] std::uint64_t list_size(const xml::Element* list);

/// The indices for each corner of a primitive, or each row of `<vertex_weights>` or of a b-rep's topology.
/// 0 without inputs, or if an offset is no whole number. It stops at the largest value.
[[nodiscard]] std::uint64_t corner_width(const xml::Element& holder);

/// Whether two siblings have inputs that are written alike, as the thousands of small primitives of a CAD
/// export have.
[[nodiscard]] bool have_same_inputs(const xml::Element& a, const xml::Element& b);

/// The sum of a `<vcount>`, with no entry counted as more than `most`. It stops at the largest value.
[[nodiscard]] std::uint64_t corner_total(IndexSpan vcount, std::uint64_t most = UINT64_MAX);

/// The `<p>` and `<ph>` children: what the `count` of `<polygons>`, of strips and of fans should be.
[[nodiscard]] std::uint64_t listed_items(const xml::Element& primitive);

/// The `<p>` and `<h>` lists of a primitive, in document order. `E` is `xml::Element`, const or not.
template <class E>
[[nodiscard]] std::vector<E*> index_lists(E& primitive) {
  std::vector<E*> lists;
  for (E& child : primitive.children()) {
    if (child.is("p")) lists.push_back(&child);
    if (!child.is("ph")) continue;
    for (E& ring : child.children()) lists.push_back(&ring);
  }
  return lists;
}

/// An `<input>` of a primitive or of `<vertices>`. A number that it lacks is 0.
struct PrimitiveInput {
  explicit PrimitiveInput(const xml::Element& input);

  const xml::Element* element;
  std::string_view semantic;
  std::string_view url;
  std::uint64_t offset;
  std::uint64_t set;
};

/// A primitive of a valid tree. It borrows the lists, and does not look at the indices in them.
class PrimitiveView {
 public:
  /// With no more, a corner's number fits 32 bits.
  static constexpr std::uint64_t most_corners = UINT32_MAX - 1;

  /// The first way in which the lists do not fit the inputs and the topology.
  enum class Misfit : std::uint8_t { none, not_numbers, partial_corner, partial_item, wrong_vcount };

  /// `read` gives the numbers of a list, for a tree that binding has taken them from.
  explicit PrimitiveView(const xml::Element& primitive, IndexSpan (*read)(const xml::Element&) = nullptr);

  [[nodiscard]] std::vector<PrimitiveInput> inputs() const;
  /// The corners of each strip, fan, polygon or hole. Empty for lines and triangles.
  [[nodiscard]] IndexSpan runs() const { return topology == Topology::polylist ? vcount_ : list_corners_; }

  const xml::Element* element;
  Topology topology;
  std::size_t stride;            ///< The indices for each corner: from 1 to `most_corners + 1`.
  std::vector<IndexSpan> lists;  ///< Those of `index_lists`.
  std::vector<bool> holes;       ///< Of `<polygons>`: whether each list is a hole in the last outline.
  std::size_t corners = 0;       ///< The whole ones of all lists.
  Misfit misfit = Misfit::none;

 private:
  IndexSpan numbers_in(const xml::Element& list);
  void note(bool is_found, Misfit found);

  IndexSpan vcount_;
  std::vector<std::uint64_t> list_corners_;
  std::forward_list<xml::NumberView<std::uint64_t>> numbers_;
};

/// For each offset, one more than the largest index there. Empty if a list ends within a corner.
[[nodiscard]] std::unordered_map<std::uint64_t, std::uint64_t> items_needed(const PrimitiveView& primitive);

/// The accessor of a `<source>`; null if `source` is null or has none.
[[nodiscard]] xml::Element* accessor_of(xml::Element* source);

}  // namespace daekit
