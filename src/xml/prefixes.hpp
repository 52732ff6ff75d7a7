// What prefixes mean at a place in a tree. Values such as a QName or an `xsi:type` use them too, and the
// serialiser knows only of those in names.
#pragma once

#include "xml/tree.hpp"

namespace daekit::xml {

/// The namespace that a prefix has on an element; the default one for an empty prefix.
[[nodiscard]] std::optional<std::string_view> namespace_of_prefix(const Element& element,
                                                                  std::string_view prefix);

/// The declarations in scope that the element's own text and attribute values seem to use.
[[nodiscard]] std::vector<Declaration> declarations_in_values(const Element& element);

/// Declares a prefix on the element, in place of any other meaning that it has there. The texts are copied.
void declare(Element& element, const Declaration& declaration);

/// A prefix for `uri`, which is not empty. It is declared on the element if none is in scope.
[[nodiscard]] std::string_view prefix_in_scope(Element& element, std::string_view uri);

/// As `serialise_content`, with the declarations from outside that its values use.
[[nodiscard]] std::string self_contained_content(const Element& element, std::string_view default_uri);

/// Null if the element lacks it.
[[nodiscard]] const Attribute* find_attribute(const Element& element, std::string_view local,
                                              std::string_view uri);

/// Of the attribute with this name, which may be of another tree.
[[nodiscard]] inline std::optional<std::string_view> value_of(const Element& element, const Name& name) {
  const Attribute* found = find_attribute(element, name.local, name.uri);
  return found ? std::optional(found->value) : std::nullopt;
}

}  // namespace daekit::xml
