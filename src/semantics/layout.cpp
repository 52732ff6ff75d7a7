#include "semantics/layout.hpp"

#include <array>

#include "support/text.hpp"
#include "xml/compare.hpp"

namespace daekit {

Topology topology_of(const xml::Element& primitive) {
  constexpr std::array<std::string_view, 6> names{"lines",   "linestrips", "triangles",
                                                  "trifans", "tristrips",  "polylist"};
  return static_cast<Topology>(std::find(names.begin(), names.end(), primitive.name()) - names.begin());
}

std::uint64_t list_size(const xml::Element* list) {
  if (!list) return 0;
  if (!list->numbers()) return count_words(list->text());
  return std::visit([](const auto& values) { return values.size(); }, *list->numbers());
}

std::uint64_t corner_width(const xml::Element& holder) {
  std::uint64_t width = 0;
  for (const xml::Element& input : holder.children("input")) {
    const auto offset = parse_number<std::uint64_t>(input.attribute("offset"));
    if (!offset) return 0;
    width = std::max(width, std::min(*offset, UINT64_MAX - 1) + 1);
  }
  return width;
}

bool have_same_inputs(const xml::Element& a, const xml::Element& b) {
  const auto others = b.children("input");
  auto other = others.begin();
  for (const xml::Element& input : a.children("input")) {
    if (other == others.end() || !xml::same_attributes(input, *other)) return false;
    ++other;
  }
  return other == others.end() && a.parent() == b.parent();
}

std::uint64_t corner_total(IndexSpan vcount, std::uint64_t most) {
  std::uint64_t total = 0;
  for (const std::uint64_t corners : vcount) total += std::min(std::min(corners, most), UINT64_MAX - total);
  return total;
}

std::uint64_t listed_items(const xml::Element& primitive) {
  std::uint64_t items = 0;
  for (const xml::Element& child : primitive.children()) items += child.is("p") || child.is("ph") ? 1 : 0;
  return items;
}

PrimitiveInput::PrimitiveInput(const xml::Element& input)
    : element(&input),
      semantic(trim(input.attribute("semantic"))),
      url(input.attribute("source")),
      offset(whole_attribute(input, "offset", 0)),
      set(whole_attribute(input, "set", 0)) {}

PrimitiveView::PrimitiveView(const xml::Element& primitive, IndexSpan (*read)(const xml::Element&))
    : element(&primitive),
      topology(topology_of(primitive)),
      stride(std::clamp<std::uint64_t>(corner_width(primitive), 1, most_corners + 1)) {
  const bool is_uniform = topology == Topology::lines || topology == Topology::triangles;
  const std::vector<const xml::Element*> elements = index_lists(primitive);
  lists.reserve(elements.size());
  list_corners_.reserve(is_uniform ? 0 : elements.size());
  for (const xml::Element* list : elements) {
    const std::size_t size = lists.emplace_back(read ? read(*list) : numbers_in(*list)).size();
    note(size % stride != 0, Misfit::partial_corner);
    corners += size / stride;
    if (!is_uniform) list_corners_.push_back(size / stride);
    if (topology == Topology::polygons) holes.push_back(list->is("h"));
  }
  note(is_uniform && corners % least_corners(topology) != 0, Misfit::partial_item);
  if (topology != Topology::polylist) return;
  if (const xml::Element* vcount = primitive.child("vcount"))
    vcount_ = read ? read(*vcount) : numbers_in(*vcount);
  note(corner_total(vcount_) != corners, Misfit::wrong_vcount);
}

std::vector<PrimitiveInput> PrimitiveView::inputs() const {
  std::vector<PrimitiveInput> all;
  for (const xml::Element& input : element->children("input")) all.emplace_back(input);
  return all;
}

IndexSpan PrimitiveView::numbers_in(const xml::Element& list) {
  const xml::NumberView<std::uint64_t>& numbers = numbers_.emplace_front(list);
  note(!numbers, Misfit::not_numbers);
  return numbers.values();
}

void PrimitiveView::note(bool is_found, Misfit found) {
  if (is_found && misfit == Misfit::none) misfit = found;
}

std::unordered_map<std::uint64_t, std::uint64_t> items_needed(const PrimitiveView& primitive) {
  std::unordered_map<std::uint64_t, std::uint64_t> needed;
  if (primitive.misfit == PrimitiveView::Misfit::partial_corner || primitive.corners == 0) return needed;
  std::vector<std::uint64_t> largest(primitive.stride);
  for (const IndexSpan indices : primitive.lists) {
    for (std::size_t corner = 0; corner + largest.size() <= indices.size(); corner += largest.size()) {
      for (std::size_t offset = 0; offset < largest.size(); ++offset)
        largest[offset] = std::max(largest[offset], indices[corner + offset]);
    }
  }
  for (std::size_t offset = 0; offset < largest.size(); ++offset)
    needed[offset] = std::min(largest[offset], UINT64_MAX - 1) + 1;
  return needed;
}

xml::Element* accessor_of(xml::Element* source) {
  xml::Element* common = source && source->is("source") ? source->child("technique_common") : nullptr;
  return common ? common->child("accessor") : nullptr;
}

}  // namespace daekit
