// The primitives of a mesh and the topology of a b-rep: the length and the range of each index list.
#include <algorithm>
#include <utility>

#include "rules/checks.hpp"
#include "rules/index_layout.hpp"
#include "rules/sources.hpp"
#include "semantics/layout.hpp"
#include "support/saturating.hpp"

namespace daekit::rules {
namespace {

using Indices = xml::NumberView<std::uint64_t>;

/// Each primitive's entry: one input must have the semantic VERTEX. Without it, the stride means nothing.
IndexLayout* read_primitive_inputs(Inspection& inspection, const Element& primitive) {
  const bool is_empty = !primitive.child("input") && unsigned_attribute(primitive, "count").value_or(0) == 0;
  return is_empty ? nullptr : IndexLayout::read(inspection, primitive, "VERTEX");
}

/// Whether the schema, which allows one `<p>` here, has found several.
bool has_second_list(const Element& holder) {
  int lists = 0;
  for ([[maybe_unused]] const Element& list : holder.children("p")) ++lists;
  return lists > 1;
}

/// One `<p>` with `rows_per_item` rows for each of `count` items.
void check_uniform_list(Inspection& inspection, const Element& holder, IndexLayout& layout,
                        std::uint64_t rows_per_item, std::string_view noun) {
  if (layout.stride() == 0 || has_second_list(holder)) return;
  const auto count = unsigned_attribute(holder, "count");
  const Element* list = holder.child("p");
  if (!list) {
    if (count.value_or(0) == 0) return;
    inspection.report(codes::index_count, holder, "the count of {} is {}, but it has no <p>", tag(holder),
                      *count);
    return;
  }
  const Indices indices(*list);
  if (!indices) return;
  const std::size_t length = indices.values().size();
  const std::uint64_t per_item = saturating_product(rows_per_item, layout.stride());
  if (length % per_item != 0) {
    inspection.report(codes::index_count, *list,
                      "<p> holds {}, which is no multiple of the {} that one {} takes",
                      counted(length, "index", "indices"), per_item, noun);
    return;
  }
  if (count && *count != length / per_item) {
    inspection.report(codes::primitive_count, holder, "the count of {} is {}, but <p> holds {}", tag(holder),
                      *count, counted(length / per_item, noun));
    // The count may be right and an input's offset wrong, and then the columns are not what they seem.
    if (*count != 0 && length % saturating_product(*count, rows_per_item) == 0) return;
  }
  layout.check_range(*list, indices.values());
}

/// One `<p>` that `<vcount>` divides.
void check_divided_list(const Element& holder, IndexLayout& layout, std::string_view noun) {
  if (has_second_list(holder)) return;
  const Element* list = holder.child("p");
  if (!list) {
    layout.check_vcount(nullptr, 0, noun);
  } else if (const Indices indices(*list);
             indices && layout.check_vcount(list, indices.values().size(), noun)) {
    layout.check_range(*list, indices.values());
  }
}

/// The lists of one element that has a `<p>` or `<h>` for each outline. Each kind of fault is reported once.
class Outlines {
 public:
  Outlines(Inspection& inspection, IndexLayout& layout, std::uint64_t least_corners)
      : inspection_(inspection), layout_(layout), least_corners_(least_corners) {}

  void check(const Element& list) {
    const Indices indices(list);
    if (!indices || layout_.stride() == 0 || is_ragged_) return;
    const std::size_t length = indices.values().size();
    const std::size_t corners = length / layout_.stride();
    if (corners * layout_.stride() != length) {
      is_ragged_ = true;
      inspection_.report(codes::index_count, list,
                         "{} holds {}, which is no multiple of the {} that one corner takes", tag(list),
                         counted(length, "index", "indices"), layout_.stride());
      return;
    }
    if (corners < least_corners_ && !std::exchange(has_degenerate_, true)) {
      inspection_.report(codes::degenerate_primitive, list, "this {} has {}, and needs at least {}",
                         tag(list), counted(corners, "corner"), least_corners_);
    }
    layout_.check_range(list, indices.values());
  }

 private:
  Inspection& inspection_;
  IndexLayout& layout_;
  std::uint64_t least_corners_;
  bool is_ragged_ = false;
  bool has_degenerate_ = false;
};

/// The semantics that the entry of each b-rep element requires.
Names topology_inputs(const Element& topology) {
  if (topology.is("edges")) return "CURVE VERTEX";
  if (topology.is("wires")) return "EDGE ORIENTATION";
  if (topology.is("faces")) return "SURFACE WIRE ORIENTATION";
  if (topology.is("pcurves")) return "EDGE FACE CURVE2D";
  return topology.is("shells") ? "FACE ORIENTATION" : "SHELL ORIENTATION";
}

}  // namespace

// <triangles>, <lines>: count is the number of primitives, and <p> has three or two corners for each.
void check_fixed_primitives(Inspection& inspection, const Element& primitive) {
  IndexLayout* layout = read_primitive_inputs(inspection, primitive);
  if (!layout) return;
  const Topology topology = topology_of(primitive);
  check_uniform_list(inspection, primitive, *layout, least_corners(topology),
                     is_linear(topology) ? "line" : "triangle");
}

// <polylist>: <vcount> gives the corners of each of count polygons.
void check_polylist(Inspection& inspection, const Element& primitive) {
  IndexLayout* layout = read_primitive_inputs(inspection, primitive);
  if (!layout) return;
  check_divided_list(primitive, *layout, "polygon");
  const Element* vcount = primitive.child("vcount");
  if (!vcount) return;
  const Indices view(*vcount);
  const auto sizes = view.values();
  const auto small = std::find_if(sizes.begin(), sizes.end(), [](std::uint64_t size) { return size < 3; });
  if (small == sizes.end()) return;
  inspection.report(codes::degenerate_primitive, *vcount, "polygon {} has {}, and needs at least 3",
                    small - sizes.begin() + 1, counted(*small, "corner"));
}

// <polygons>, <trifans>, <tristrips>, <linestrips>: each <p> or <ph> is one of count primitives.
void check_separate_primitives(Inspection& inspection, const Element& primitive) {
  IndexLayout* layout = read_primitive_inputs(inspection, primitive);
  if (!layout) return;
  Outlines outlines(inspection, *layout, least_corners(topology_of(primitive)));
  for (const Element* list : index_lists(primitive)) outlines.check(*list);
  const std::uint64_t found = listed_items(primitive);
  const auto count = unsigned_attribute(primitive, "count");
  if (!count || *count == found) return;
  inspection.report(codes::primitive_count, primitive, "the count of {} is {}, but it holds {}",
                    tag(primitive), *count, counted(found, "primitive"));
}

// <edges> has one row for each edge; <wires>, <faces>, <pcurves>, <shells> and <solids> have a <vcount>.
void check_topology(Inspection& inspection, const Element& topology) {
  if (!topology.parent()->is("brep")) return;
  IndexLayout* layout = IndexLayout::read(inspection, topology, topology_inputs(topology));
  if (!layout) return;
  if (topology.is("edges")) {
    check_uniform_list(inspection, topology, *layout, 1, "edge");
  } else {
    check_divided_list(topology, *layout, topology.name().substr(0, topology.name().size() - 1));
  }
}

}  // namespace daekit::rules
