#include "repair/editing.hpp"

#include <utility>

#include "schema/spelling.hpp"
#include "support/text.hpp"

namespace daekit::repair {

Element* own_array(Element& source) {
  for (Element& child : source.children()) {
    if (is_array(child)) return &child;
  }
  return nullptr;
}

std::string_view child_text(const Element& element, std::string_view name) {
  const Element* child = element.child(name);
  return child ? trim(child->text()) : std::string_view{};
}

void remove(Element& element) {
  if (element.annotations() && !element.annotations()->comments_before.empty()) {
    element.parent()->annotate().comments_at_end += std::exchange(element.annotate().comments_before, {});
  }
  element.detach();
}

NamePool::NamePool(Element& root, std::string_view attribute) : tree_(&root.tree()) {
  xml::walk(root, [&](const Element& element) {
    if (const auto name = element.find_attribute(attribute)) take(trim(*name));
    return true;
  });
}

std::string_view NamePool::fresh(std::string_view wanted) {
  return tree_->store(names_.claim(schema::legal_name(wanted)));
}

}  // namespace daekit::repair
