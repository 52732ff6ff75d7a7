#include <fmt/core.h>

#include "diagnostics/codes/rules.hpp"
#include "diagnostics/codes/schema.hpp"
#include "repair/damage.hpp"
#include "repair/steps.hpp"
#include "semantics/accessors.hpp"
#include "semantics/layout.hpp"
#include "support/text.hpp"
#include "xml/numbers.hpp"

namespace daekit::repair {
namespace {

class CountRepair {
 public:
  CountRepair(xml::Tree& tree, const Uncounted& uncounted, Reporter& reporter)
      : root_(*tree.root), uncounted_(uncounted), reporter_(reporter) {}

  void run(std::span<Element* const> counted) {
    for (Element* element : counted) {
      if (!is_array(*element)) continue;
      const std::uint64_t size = sizes_[element] = list_size(element);
      set_count(*element, size, codes::array_count, "the array holds {} values");
    }
    for (Element* element : counted) {
      if (element->is("accessor")) {
        fit_accessor(*element);
      } else if (element->is("triangles") || element->is("lines")) {
        count_fixed_size(*element);
      } else if (element->is("polylist") || element->is("vertex_weights")) {
        count_by_vcount(*element);
      } else if (is_primitive(*element)) {
        count_lists(*element);
      }
    }
    if (!spare_.empty()) widen_accessors(counted);
    for (Element* element : counted) {
      if (!uncounted_.contains(element) || supplied_.contains(element)) continue;
      reporter_.add(Severity::warning, codes::missing_attribute, *element,
                    fmt::format("<{}> has no readable count, and its data does not tell; it becomes 0",
                                element->name()));
    }
  }

 private:
  /// `reason` has a place for the count.
  void set_count(Element& element, std::uint64_t count, const Code& code,
                 fmt::format_string<std::uint64_t&> reason) {
    const std::uint64_t old = whole_attribute(element, "count", 0);
    const bool missing = uncounted_.contains(&element) && supplied_.insert(&element).second;
    if (old == count && !missing) return;
    reporter_.add(Severity::warning, missing ? codes::missing_attribute : code, element,
                  fmt::format("<{}> has {}, but {}; the count becomes {}", element.name(),
                              missing ? "no readable count" : fmt::format("a count of {}", old),
                              fmt::format(reason, count), count));
    element.set_attribute("count", std::to_string(count));
  }

  Element* follow(const Element& holder) {
    if (!ids_) ids_.emplace(root_);
    return ids_->follow(holder.attribute("source"));
  }

  Element* array_of(Element& accessor) {
    // Nearly always the array beside it, which saves indexing every id.
    Element* own = own_array(*accessor.parent()->parent());
    const std::string_view url = accessor.attribute("source");
    if (own && url.starts_with('#') && url.substr(1) == own->attribute("id")) return own;
    Element* array = follow(accessor);
    return array && is_array(*array) ? array : nullptr;
  }

  void fit_accessor(Element& accessor) {
    const Element* array = array_of(accessor);
    if (!array) return;
    const std::uint64_t size = sizes_[array];
    const std::uint64_t count = whole_attribute(accessor, "count", 0);
    const std::uint64_t offset = whole_attribute(accessor, "offset", 0);
    const std::uint64_t width = item_width(accessor);
    std::uint64_t stride = whole_attribute(accessor, "stride", 1);
    if (offset > size) return;
    const std::uint64_t values = size - offset;
    if (stride < width && values > 0 && values % width == 0 && values / width == count) {
      reporter_.add(
          Severity::warning, codes::accessor_stride, accessor,
          fmt::format("the stride is {}, but each item has {} values; it becomes {}", stride, width, width));
      accessor.set_attribute("stride", std::to_string(stride = width));
    }
    if (stride < width) return;
    const std::uint64_t room = items_within(values, stride, width);
    if (count > room && values % stride != 0 && size % stride != 0) {
      // A value is missing from somewhere, and all that follow it are in the wrong place.
      record_damage(accessor, codes::accessor_range,
                    fmt::format("the accessor reads {} items of {} values, but its array holds {} values",
                                count, stride, size));
    }
    if (count > room || uncounted_.contains(&accessor)) {
      set_count(accessor, room, codes::accessor_range, "its array holds {} items");
    } else if (count < room) {
      spare_[&accessor] = room;
    }
  }

  void count_fixed_size(Element& primitive) {
    const PrimitiveView view(primitive);
    const std::uint64_t count = whole_attribute(primitive, "count", 0);
    const std::uint64_t found = view.corners / least_corners(view.topology);
    if (!primitive.child("input") || view.misfit != PrimitiveView::Misfit::none || (found == 0 && count != 0))
      return;
    if (count > found && found * view.stride % count == 0) {
      // The count would be right if each corner had fewer indices, so either may be the fault.
      record_damage(
          primitive, codes::index_count,
          fmt::format("<{}> has a count of {} and {} indices for each corner, but its <p> holds {} indices",
                      primitive.name(), count, view.stride, view.corners * view.stride));
      return;
    }
    set_count(primitive, found, codes::primitive_count, "its indices make {}");
  }

  void count_by_vcount(Element& element) {
    const std::uint64_t width = corner_width(element);
    Element* indices = element.child(element.is("polylist") ? "p" : "v");
    const std::uint64_t size = list_size(indices);
    const std::uint64_t count = whole_attribute(element, "count", 0);
    Element* vcount = element.child("vcount");
    if (width == 0 || size % width != 0) return;
    if (const std::uint64_t items = list_size(vcount); items > 0 || (size == 0 && count == 0)) {
      if (items == count && !uncounted_.contains(&element)) return;
      if (items > 0 && corner_total(xml::NumberView<std::uint64_t>(*vcount).values()) != size / width) return;
      set_count(element, items, codes::primitive_count, "its <vcount> lists {}");
    } else if (element.is("polylist") && size / width % 3 == 0 && size / width / 3 == count) {
      reporter_.add(Severity::warning, codes::index_count, element,
                    "<polylist> has no <vcount>, but its indices make only triangles; one is added");
      (vcount ? *vcount : element.add_child("vcount", indices))
          .set_numbers(std::vector<std::uint64_t>(count, 3));
    }
  }

  void count_lists(Element& primitive) {
    const std::uint64_t lists = listed_items(primitive);
    const std::uint64_t count = whole_attribute(primitive, "count", 0);
    if (lists == 0 && count != 0) return;
    if (lists == 1 && count > 1 && primitive.is("polygons")) {
      split_polygons(primitive, count);
      return;
    }
    set_count(primitive, lists, codes::primitive_count, "it has {} index lists");
  }

  /// Some exporters run all polygons together in one `<p>`; reading that as one polygon would be wrong.
  void split_polygons(Element& polygons, std::uint64_t count) {
    Element* list = polygons.child("p");
    const std::uint64_t width = corner_width(polygons);
    const std::uint64_t corners = width == 0 ? 0 : list_size(list) / width;
    if (corners / 3 < count) {
      set_count(polygons, 1, codes::primitive_count, "it has {} index list");
    } else if (list_size(list) == count * 3 * width) {
      reporter_.add(Severity::warning, codes::primitive_count, polygons,
                    fmt::format("<polygons> has {} triangles in one <p>; it becomes <triangles>", count));
      polygons.rename("triangles");
    } else {
      record_damage(
          polygons, codes::primitive_count,
          fmt::format("<polygons> has a count of {}, but one <p> that does not tell where each ends", count));
    }
  }

  /// An accessor may leave a part of its array out, but not one that indices select.
  void widen_accessors(std::span<Element* const> counted) {
    std::unordered_map<const Element*, std::uint64_t> needed;  // By source or <vertices>.
    for (Element* primitive : counted) {
      if (!is_primitive(*primitive)) continue;
      auto by_offset = items_needed(PrimitiveView(*primitive));
      for (const Element& input : primitive->children("input")) {
        std::uint64_t& items = needed[follow(input)];
        items = std::max(items, by_offset[whole_attribute(input, "offset", 0)]);
      }
    }
    for (const Element* vertices :
         collect(root_, [](const Element& element) { return element.is("vertices"); })) {
      const std::uint64_t used = needed[vertices];
      for (const Element& input : vertices->children("input")) {
        std::uint64_t& items = needed[follow(input)];
        items = std::max(items, used);
      }
    }
    for (Element* accessor : counted) {
      const auto spare = spare_.find(accessor);
      if (spare == spare_.end()) continue;
      const std::uint64_t items = needed[accessor->parent()->parent()];
      if (items > whole_attribute(*accessor, "count", 0) && items <= spare->second) {
        set_count(*accessor, spare->second, codes::index_range,
                  "indices select more, and its array holds {} items");
      }
    }
  }

  Element& root_;
  const Uncounted& uncounted_;
  Reporter& reporter_;
  std::optional<IdTable<Element>> ids_;
  std::unordered_set<const Element*> supplied_;
  std::unordered_map<const Element*, std::uint64_t> sizes_;  ///< Of arrays.
  std::unordered_map<const Element*, std::uint64_t> spare_;  ///< What accessors that read less have room for.
};

}  // namespace

Uncounted reserve_counts(std::span<Element* const> counted) {
  Uncounted uncounted;
  for (Element* element : counted) {
    if (parse_number<double>(element->attribute("count")) >= 0.0) continue;
    element->set_attribute("count", "0");
    uncounted.insert(element);
  }
  return uncounted;
}

void repair_counts(xml::Tree& tree, std::span<Element* const> counted, const Uncounted& uncounted,
                   Reporter& reporter) {
  CountRepair(tree, uncounted, reporter).run(counted);
}

}  // namespace daekit::repair
