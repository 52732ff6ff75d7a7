#include "rules/index_layout.hpp"

#include <algorithm>
#include <utility>

#include "rules/checks.hpp"
#include "rules/references.hpp"
#include "rules/sources.hpp"
#include "semantics/layout.hpp"
#include "support/saturating.hpp"

namespace daekit::rules {
namespace {

/// The number of items that an index may select from, and the element that has so many.
struct Extent {
  std::optional<std::uint64_t> count;
  const Element* element = nullptr;
};

Extent source_extent(Inspection& inspection, const Element& element) {
  const Source& source = read_source(inspection, element);
  if (source.accessor || !element.parent()->is("brep")) return {source.count, &element};
  // The sources of a <brep> that list curves and surfaces commonly have no accessor.
  return inspection.remember<Extent>(element, [&] {
    const Element* array = element.child("SIDREF_array");
    return array ? Extent{list_length(inspection, *array), &element} : Extent{};
  });
}

Extent vertices_extent(Inspection& inspection, const Element& vertices) {
  return inspection.remember<Extent>(vertices, [&] {
    Extent least;
    for (const Element& input : vertices.children("input")) {
      const Element* source = resolve_url(inspection, input, input.attribute("source"), "source");
      const Extent extent = source ? source_extent(inspection, *source) : Extent{};
      if (extent.count && (!least.count || *extent.count < *least.count)) least = extent;
    }
    return least;
  });
}

Extent check_indexed_input(Inspection& inspection, const Element& input) {
  const auto semantic = trim(input.attribute("semantic"));
  if (semantic.empty()) return {};
  const Element* target = check_local_source(inspection, input);
  if (!target) return {};
  if (target->is("vertices")) return vertices_extent(inspection, *target);
  if (!target->is("source")) return {unsigned_attribute(*target, "count"), target};
  check_source_shape(inspection, input, read_source(inspection, *target));
  return source_extent(inspection, *target);
}

/// The largest of every `stride`th value from `first` on. `bias` is added to each, modulo 2^64.
template <class T>
std::uint64_t column_maximum(std::span<const T> values, std::uint64_t first, std::uint64_t stride,
                             std::uint64_t bias) {
  std::uint64_t largest = 0;
  for (std::uint64_t i = first; i < values.size(); i += stride) {
    largest = std::max(largest, static_cast<std::uint64_t>(values[i]) + bias);
  }
  return largest;
}

}  // namespace

IndexLayout* IndexLayout::read(Inspection& inspection, const Element& holder, Names required) {
  auto& layout = inspection.state<IndexLayout>();
  const Element* previous = std::exchange(layout.holder_, &holder);
  if (layout.sound_for_ == required && have_same_inputs(*previous, holder)) {
    for (Column& column : layout.columns_) column.reported = false;
    return &layout;
  }
  layout.inspection_ = &inspection;
  const std::size_t findings = inspection.finding_count();
  layout.read_columns();
  // An edge has two VERTEX inputs, one for each end.
  if (!holder.is("edges")) check_inputs_differ(inspection, holder);
  const bool is_complete = require_inputs(inspection, holder, required);
  layout.sound_for_ = is_complete && inspection.finding_count() == findings ? required : "";
  return is_complete ? &layout : nullptr;
}

void IndexLayout::read_columns() {
  columns_.clear();
  stride_ = corner_width(*holder_);
  for (const Element& input : holder_->children("input")) {
    const Extent extent = check_indexed_input(*inspection_, input);
    const auto offset = unsigned_attribute(input, "offset");
    if (offset && extent.count) columns_.push_back({*offset, *extent.count, &input, extent.element});
  }
  std::sort(columns_.begin(), columns_.end(), [](const Column& a, const Column& b) {
    return std::tie(a.offset, a.limit, a.input->line, a.input->column) <
           std::tie(b.offset, b.limit, b.input->line, b.input->column);
  });
  const auto same_offset = [](const Column& a, const Column& b) { return a.offset == b.offset; };
  columns_.erase(std::unique(columns_.begin(), columns_.end(), same_offset), columns_.end());
}

template <class T>
void IndexLayout::check_columns(const Element& list, std::span<const T> indices) {
  if (indices.empty()) return;
  for (Column& column : columns_) {
    // <vertex_weights>: the joint -1 stands for the bind shape.
    const std::uint64_t bias =
        std::is_signed_v<T> && trim(column.input->attribute("semantic")) == "JOINT" ? 1 : 0;
    const std::uint64_t limit = saturating_sum(column.limit, bias);
    if (column.reported || column_maximum(indices, column.offset, stride_, bias) < limit) continue;
    std::size_t at = column.offset;
    while (static_cast<std::uint64_t>(indices[at]) + bias < limit) at += stride_;
    column.reported = true;
    inspection_->report(codes::index_range, list, "value {} of {} is the {} index {}, but {} has {}", at + 1,
                        tag(list), quote(column.input->attribute("semantic")), indices[at],
                        label(*column.source), counted(column.limit, "item"));
  }
}

void IndexLayout::check_range(const Element& list, std::span<const std::uint64_t> indices) {
  check_columns(list, indices);
}

void IndexLayout::check_range(const Element& list, std::span<const std::int64_t> indices) {
  check_columns(list, indices);
}

bool IndexLayout::check_vcount(const Element* list, std::size_t length, std::string_view noun) {
  const Element* vcount = holder_->child("vcount");
  const auto count = unsigned_attribute(*holder_, "count");
  if (!vcount) {
    // The schema requires <vcount> in a <brep>.
    if ((length != 0 || count.value_or(0) != 0) && !holder_->parent()->is("brep")) {
      inspection_->report(codes::index_count, *holder_, "{} has no <vcount>", tag(*holder_));
    }
    return false;
  }
  const xml::NumberView<std::uint64_t> sizes(*vcount);
  if (!sizes) return false;
  const std::uint64_t rows = corner_total(sizes.values());
  const bool fits = saturating_product(rows, stride_) == length;
  if (!fits && stride_ != 0) {
    inspection_->report(codes::index_count, list ? *list : *holder_,
                        "<vcount> adds up to {}, and each takes {}, but the list holds {}", rows,
                        counted(stride_, "index", "indices"), length);
  } else if (count && *count != sizes.values().size()) {
    inspection_->report(codes::primitive_count, *holder_,
                        "the count of {} is {}, but <vcount> has {}, one for each {}", tag(*holder_), *count,
                        counted(sizes.values().size(), "entry", "entries"), noun);
  }
  return fits && stride_ != 0;
}

}  // namespace daekit::rules
