// Small operations on the tree that several repairs share.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <unordered_map>
#include <unordered_set>

#include "semantics/elements.hpp"
#include "semantics/ids.hpp"
#include "support/unique_names.hpp"
#include "xml/tree.hpp"

namespace daekit::repair {

using xml::Element;

/// The `<float_array>` or other array that a `<source>` holds; null if none.
[[nodiscard]] Element* own_array(Element& source);

/// The trimmed text of the first child with this name; empty if there is none.
[[nodiscard]] std::string_view child_text(const Element& element, std::string_view name);

/// Detaches an element, and leaves the comments before it in place.
void remove(Element& element);

/// Hands out legal names that are not taken, which live as long as the tree.
class NamePool {
 public:
  /// Takes every value of this attribute at or below `root`, in open content too.
  NamePool(Element& root, std::string_view attribute);
  explicit NamePool(xml::Tree& tree) : tree_(&tree) {}

  /// False if it was taken already.
  bool take(std::string_view name) { return names_.reserve(name); }
  /// The legal spelling of `wanted`, with the first free suffix of none, `_2`, `_3`, ...
  [[nodiscard]] std::string_view fresh(std::string_view wanted);

 private:
  xml::Tree* tree_;
  UniqueNames names_;
};

}  // namespace daekit::repair
