// The fewest changes that make an element's children fit its content model.
#pragma once

#include <vector>

#include "schema/model.hpp"

namespace daekit::schema {

/// The rule for a child whose name and namespace are right; else null.
[[nodiscard]] const ElementRule* rule_for(const xml::Element& child, const Type& parent, Schema schema);

[[nodiscard]] bool children_fit(const xml::Element& element, const Type& type, Schema schema);

struct Step {
  enum class Kind : std::uint8_t {
    keep,
    missing,  ///< A child must be added here.
    surplus,  ///< The parent may hold such a child, but not this one as well.
    unknown,
  };
  Kind kind = Kind::keep;
  const xml::Element* element = nullptr;  ///< Null if it is missing.
  const ElementRule* rule = nullptr;      ///< If it is unknown, the one that was likely meant, or null.
  bool misnamed = false;                  ///< Its name or namespace is not the rule's, but clearly means it.
  /// For a child that is out of order, the sibling that it must pass; for a surplus one, the sibling that
  /// excludes it; for a missing one, the sibling that it must precede, or null for the end.
  const xml::Element* sibling = nullptr;
  bool goes_before = false;                      ///< It must move towards the start.
  std::vector<const ElementRule*> alternatives;  ///< All that would fill the place of a missing child.
};

/// One step for each child and each missing child, in the order that they should have. Children of one rank
/// keep their order. Takes O(n log n) time.
[[nodiscard]] std::vector<Step> plan_children(const xml::Element& element, const Type& type, Schema schema);

}  // namespace daekit::schema
