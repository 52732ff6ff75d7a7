// An edit is worked out on the light mirror of a document, where it may still fail. These carry it over to
// the typed tree.
#pragma once

#include <span>

#include "document/document_state.hpp"
#include "semantics/references.hpp"

namespace daekit::editing {

/// The typed object of an element of a mirror, whose document is not const. Null if it is no `T`.
template <class T = xs::type>
[[nodiscard]] T* object_of(const xml::Element& element) {
  return dynamic_cast<T*>(const_cast<xs::type*>(element.bound));
}

/// The element itself, or for one in open content the `<technique>` or `<math>` around it.
[[nodiscard]] const xml::Element& bound_around(const xml::Element& element);

/// Gives the typed tree the values that these references have now.
void write_back(std::span<const Reference> changed);

/// Gives a typed `<technique>` or `<math>` the content that its mirror has now.
void write_back_content(const xml::Element& open);

}  // namespace daekit::editing
