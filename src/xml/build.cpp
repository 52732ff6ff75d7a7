#include "xml/build.hpp"

namespace daekit::xml {

Element& add_root(Tree& tree, std::string_view name, Attributes attributes, std::string_view uri) {
  tree.root = &tree.create(tree.intern(name, uri));
  return set(*tree.root, attributes);
}

Element& add(Element& parent, std::string_view name, Attributes attributes, const Value& content) {
  Element& child = parent.add_child(name);
  if (content.text) child.set_text(*content.text);
  return set(child, attributes);
}

Element& set(Element& element, Attributes attributes) {
  for (const auto& [name, value] : attributes) {
    if (value.text) element.set_attribute(name, *value.text);
  }
  return element;
}

void add_comment(Element& element, std::string_view text) {
  element.annotate().comments_before.append("<!-- ").append(text).append(" -->");
}

}  // namespace daekit::xml
