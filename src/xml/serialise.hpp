#pragma once

#include <functional>

#include "io/context.hpp"
#include "xml/tree.hpp"

namespace daekit::xml {

/// A document's text without the content of its bulk lists. It is valid if and only if the whole is.
struct Outline {
  struct Gap {
    std::size_t offset;
    NumberSpan values;  ///< They stay where they are.
  };
  std::string markup;
  std::vector<Gap> gaps;
};

/// The text of `serialise`, in two steps. `fill_in` calls `meanwhile`, if given, on the caller's thread.
[[nodiscard]] Outline outline_of(const Tree& tree);
[[nodiscard]] std::string fill_in(const Outline& outline, const Context& context,
                                  const std::function<void()>& meanwhile = {});

/// The whole document in UTF-8, with comments. It is indented, except inside open content.
[[nodiscard]] std::string serialise(const Tree& tree);
/// The same for one element, without an XML declaration.
[[nodiscard]] std::string serialise(const Element& element);

/// What lies between an element's tags, as it is, for a place whose default namespace is `default_uri`.
[[nodiscard]] std::string serialise_content(const Element& element, std::string_view default_uri);

/// Gives the namespace that an element is to be taken to be in.
using NamespaceOf = std::function<std::string_view(const Element&)>;

/// One element without indentation, comments or `numbers()`, for a place with no default namespace.
void append_skeleton(std::string& out, const Element& element, const NamespaceOf& namespace_of);

}  // namespace daekit::xml
