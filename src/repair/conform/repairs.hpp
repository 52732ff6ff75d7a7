// The steps by which `conform` makes one element valid, in the order in which it takes them.
#pragma once

#include "repair/conform/changes.hpp"
#include "repair/conform/conform.hpp"

namespace daekit::repair {

/// Moves what is clearly in the wrong part of the document: a `<geometry>` outside its library, a `<unit>`
/// outside the `<asset>`.
void rehome_strays(xml::Element& root, Changes& changes);

void conform_text(xml::Element& element, const schema::Type& type, Changes& changes);

/// Ids become legal, but not unique.
void conform_attributes(xml::Element& element, const schema::Type& type, const ConformOptions& options,
                        Changes& changes);

/// These two return false if they removed the element.
[[nodiscard]] bool conform_value(xml::Element& element, const schema::ElementRule& rule, Changes& changes);
[[nodiscard]] bool conform_children(xml::Element& element, const schema::Type& type, Changes& changes);

/// Whether nothing but its content gives the element a meaning. Only such an element is removed for being
/// empty, and that can happen after its own turn, when its only child is.
[[nodiscard]] bool is_mere_container(const xml::Element& element);

/// Whether the parent's content, which is valid, stays so without this child.
[[nodiscard]] bool is_dispensable(const xml::Element& child, Schema schema);

}  // namespace daekit::repair
