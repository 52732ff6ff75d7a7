#pragma once

#include <vector>

#include "schema/findings.hpp"

namespace daekit::schema {

/// Calls `visit(element, rule, open)` for `top` and its descendants in document order, without recursion.
/// `rule` is null where none applies, and `open` says that the parent's content is open. An element is
/// entered only if `visit` returns true, and MathML never. `visit` may edit below the element, and may detach
/// it, and ancestors of which it is the only child, if it returns false.
template <class E, class Visit>
void traverse(E& top, const ElementRule* top_rule, Schema schema, Visit visit) {
  struct Level {
    E* next;
    const Type* type;  ///< Null in open content.
  };
  std::vector<Level> levels;
  const auto enter = [&](E& element, const ElementRule* rule, bool open) {
    if (!visit(element, rule, open) || !element.first_child()) return;
    const Content content = rule ? rule->type().content : Content::open;
    if (content == Content::unchecked) return;
    levels.push_back({element.first_child(), content < Content::open ? &rule->type() : nullptr});
  };
  enter(top, top_rule, false);
  while (!levels.empty()) {
    const auto [element, type] = levels.back();
    if (!element) {
      levels.pop_back();
      continue;
    }
    levels.back().next = element->next();
    enter(*element, type ? rule_for(*element, *type, schema) : rule_in_open_content(*element, schema), !type);
  }
}

}  // namespace daekit::schema
