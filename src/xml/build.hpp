// Building a tree that is to be written:
//
//   xml::Tree tree;
//   xml::Element& robot = xml::add_root(tree, "robot", {{"name", name}});
//   xml::add(robot, "limit", {{"effort", 2.5}, {"lower", xml::only_if(is_limited, lower)}});
//   xml::add(robot, "note", {}, "any text");
//   return xml::serialise(tree);
#pragma once

#include <concepts>
#include <initializer_list>

#include "support/numbers.hpp"
#include "xml/tree.hpp"

namespace daekit::xml {

/// The unescaped text of an attribute or an element, or none.
struct Value {
  Value() = default;
  Value(std::string given) : text(std::move(given)) {}
  Value(std::string_view given) : text(given) {}
  Value(const char* given) : text(given) {}
  /// In the fewest digits that read back exactly.
  Value(double number) : text(format_number(number)) {}
  Value(std::integral auto number) : text(std::to_string(number)) {}

  std::optional<std::string> text;
};

/// `value`, or else none.
[[nodiscard]] inline Value only_if(bool condition, Value value) {
  return condition ? std::move(value) : Value();
}

struct NamedValue {
  std::string_view name;
  Value value;
};

/// In the order of writing. One without a value is left out.
using Attributes = std::initializer_list<NamedValue>;

/// Gives the tree its root, in the namespace `uri`.
Element& add_root(Tree& tree, std::string_view name, Attributes attributes = {}, std::string_view uri = {});

/// Adds a last child, in its parent's namespace, and returns it.
Element& add(Element& parent, std::string_view name, Attributes attributes = {}, const Value& content = {});

/// Adds attributes after those that the element has, or replaces their values. Returns the element.
Element& set(Element& element, Attributes attributes);

/// Puts a comment before the element. `text` must not hold `--`.
void add_comment(Element& element, std::string_view text);

}  // namespace daekit::xml
