// From an extra in a light tree to a typed value that remembers it.
#pragma once

#include <daekit/bindings/profile_runtime.hpp>
#include <unordered_map>

#include "bindings/bind.hpp"

namespace daekit {

/// An element's values as its schema reads them.
struct NormalValues {
  std::string text;                     ///< Only of an element without children.
  std::vector<std::string> attributes;  ///< In the order of the element's own.
};

/// An element to bind, and what is known about it.
struct ExtraSource {
  std::shared_ptr<xml::Tree> tree;
  const xml::Element& element;
  std::string_view own_uri;  ///< Elements in this namespace are taken to be in `uri`.
  std::string_view uri;
  const std::unordered_map<const xml::Element*, NormalValues>& normal;  ///< Of those that were validated.
  const char* nil_text = nullptr;                                       ///< As in `ProfileElement`.
};

using ConstructExtra = std::function<void(const xercesc::DOMElement&)>;
using SerialiseExtra = std::function<void(xercesc::DOMElement&)>;

/// Calls `construct` with a whole DOM of the element. Then `serialise`, unless it is empty, must write the
/// value that was made, which gives its baseline. Fails if the value has no place for one of the elements.
[[nodiscard]] std::optional<BindFailure> read_extra(const ExtraSource& source,
                                                    const ConstructExtra& construct,
                                                    const SerialiseExtra& serialise);

}  // namespace daekit
