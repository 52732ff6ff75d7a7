// Carries the edits that were made to an upgraded element over to its 1.4 original: a merge of three trees.
#pragma once

#include "xml/tree.hpp"

namespace daekit::versions {

/// Copies of one element from before and after the upgrade.
struct Upgraded {
  const xml::Element* before = nullptr;
  const xml::Element* after = nullptr;
  /// For each element of `after`, which of `before` it was. Both count in document order.
  std::vector<std::optional<std::size_t>> twins{};
};

/// An element and all that is below it.
template <class E>
[[nodiscard]] std::vector<E*> in_document_order(E& top) {
  std::vector<E*> elements;
  xml::walk(top, [&](E& element) {
    elements.push_back(&element);
    return true;
  });
  return elements;
}

/// For each of `after`, where that very element is in `before`.
[[nodiscard]] std::vector<std::optional<std::size_t>> twins_among(
    const std::vector<const xml::Element*>& before, const std::vector<const xml::Element*>& after);

/// Whether two texts differ at most in white space and in the spelling of numbers and booleans.
[[nodiscard]] bool same_value(std::string_view a, std::string_view b);

/// The new ids of images, by the old.
using RenamedImages = std::unordered_map<std::string_view, std::string_view>;

/// A detached copy of `element.before` in the tree of `now`, with all that makes `now` differ from
/// `element.after`. What was added keeps the form of 1.5. Null if an edit touches what the upgrade changed.
[[nodiscard]] xml::Element* with_edits(const Upgraded& element, xml::Element& now,
                                       const RenamedImages& renamed);

[[nodiscard]] bool is_unedited(const xml::Element& upgraded, const xml::Element& now);

}  // namespace daekit::versions
