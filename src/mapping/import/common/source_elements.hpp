// Keeping the ids of elements, and the extras of other programs.
#pragma once

#include <daekit/transforms/transform.hpp>

#include "linkage/internal/source_element.hpp"
#include "mapping/import/common/context.hpp"

namespace daekit {

/// Null if the element has nothing to keep. It must be bound.
[[nodiscard]] SourceElementPtr read_source_element(const xml::Element& element);

struct NodeSteps {
  std::vector<TransformStep> steps;
  std::vector<std::string> sids;  ///< One for each.
};

/// As `read_source_element`, with the steps of a node if a scene is loaded.
[[nodiscard]] SourceElementPtr read_source_node(const LoadContext& context, const xml::Element& element);

/// The first, with the extras of all. Those that are null are passed over.
[[nodiscard]] SourceElementPtr joined(std::span<const SourceElementPtr> elements);

/// Counts the foreign extras of an element that nothing in a linkage stands for.
void leave_out_extras(LoadContext& context, const xml::Element& element);

/// Counts the document's foreign extras on the kinds of element that have no `SourceElement`.
void leave_out_other_extras(LoadContext& context);

}  // namespace daekit
