#include <fmt/core.h>

#include "diagnostics/codes/rules.hpp"
#include "repair/steps.hpp"
#include "semantics/layout.hpp"
#include "xml/numbers.hpp"

namespace daekit::repair {
namespace {

class IndexMender {
 public:
  IndexMender(Element& root, Reporter& reporter) : ids_(root), reporter_(reporter) {
    for (const Element* accessor :
         collect(root, [](const Element& element) { return element.is("accessor"); }))
      ++readers_[ids_.follow(accessor->attribute("source"))];
  }

  bool mend(Element& primitive) {
    const PrimitiveView view(primitive);
    std::unordered_map<std::uint64_t, std::size_t> sharers;
    for (const PrimitiveInput& input : view.inputs()) ++sharers[input.offset];
    auto needed = items_needed(view);
    bool changed = false;
    for (Element& input : primitive.children("input")) {
      const std::uint64_t offset = whole_attribute(input, "offset", 0);
      Element* accessor = accessor_of(ids_.follow(input.attribute("source")));
      if (!accessor || input.attribute("semantic") == "POSITION") continue;
      const std::uint64_t count =
          counts_.try_emplace(accessor, whole_attribute(*accessor, "count", 0)).first->second;
      if (needed[offset] <= count) continue;
      const bool own_indices = sharers[offset] == 1;
      // Indices that other inputs share cannot change, so the source grows to meet them.
      if (!pad(*accessor, own_indices ? count + 1 : needed[offset], input.attribute("semantic"),
               view.corners * view.stride))
        continue;
      if (own_indices) clamp(index_lists(primitive), offset, view.stride, count);
      reporter_.add(Severity::warning, codes::index_range, input,
                    fmt::format("{} indices go up to {}, but the source holds {} items; those past its end "
                                "select a neutral value",
                                input.attribute("semantic"), needed[offset] - 1, count));
      changed = true;
    }
    return changed;
  }

 private:
  /// Appends neutral items, at most `most`, until the accessor has `items`. False if it cannot, as where
  /// another accessor would take them for its own data.
  bool pad(Element& accessor, std::uint64_t items, std::string_view semantic, std::uint64_t most) {
    constexpr std::uint64_t widest_item = 16;
    const std::uint64_t count = whole_attribute(accessor, "count", 0);
    if (items <= count) return true;
    Element* array = ids_.follow(accessor.attribute("source"));
    const std::uint64_t stride = whole_attribute(accessor, "stride", 1);
    const std::uint64_t size = list_size(array);
    if (!array || !array->is("float_array") || readers_[array] > 1 || items - count > most ||
        stride > widest_item || count > size ||
        whole_attribute(accessor, "offset", 0) + count * stride != size) {
      return false;
    }
    if (!array->numbers() && !xml::lift_numbers(*array)) return false;
    auto& values = std::get<std::vector<double>>(*array->numbers());
    values.resize(size + (items - count) * stride, semantic == "COLOR" ? 1 : 0);
    array->set_attribute("count", std::to_string(values.size()));
    accessor.set_attribute("count", std::to_string(items));
    return true;
  }

  static void clamp(const std::vector<Element*>& lists, std::uint64_t offset, std::uint64_t width,
                    std::uint64_t last) {
    for (Element* list : lists) {
      if (!list->numbers() && !xml::lift_numbers(*list)) continue;
      auto& indices = std::get<std::vector<std::uint64_t>>(*list->numbers());
      for (std::size_t at = offset; at < indices.size(); at += width)
        indices[at] = std::min(indices[at], last);
    }
  }

  IdTable<Element> ids_;
  Reporter& reporter_;
  std::unordered_map<const Element*, std::uint64_t> counts_;  ///< Of accessors, before any was padded.
  std::unordered_map<const Element*, std::size_t> readers_;   ///< The accessors of each array.
};

}  // namespace

bool mend_indices(xml::Tree& tree, Reporter& reporter) {
  IndexMender mender(*tree.root, reporter);
  bool changed = false;
  for (Element* primitive : collect(*tree.root, is_primitive)) changed = mender.mend(*primitive) || changed;
  return changed;
}

}  // namespace daekit::repair
