#include "xml/compare.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace daekit::xml {
namespace {

bool same_name(const Name& a, const Name& b) { return &a == &b || (a.local == b.local && a.uri == b.uri); }

bool same_element(const Element& a, const Element& b, Ids ids) {
  return same_name(a.full_name(), b.full_name()) && trim(a.text()) == trim(b.text()) &&
         (a.numbers() && b.numbers() ? *a.numbers() == *b.numbers() : a.numbers() == b.numbers()) &&
         same_attributes(a, b, ids);
}

}  // namespace

bool same_attributes(const Element& a, const Element& b, Ids ids) {
  const auto same = [&](const Attribute& x, const Attribute& y) {
    return same_name(*x.name, *y.name) &&
           (x.value == y.value || (ids == Ids::may_differ && x.name->local == "id"));
  };
  const std::span<const Attribute> own = a.attributes();
  const std::span<const Attribute> other = b.attributes();
  constexpr std::size_t most_in_any_order = 64;  // That comparison is quadratic.
  return std::ranges::equal(own, other, same) ||
         (own.size() <= most_in_any_order && std::ranges::is_permutation(own, other, same));
}

bool same_content(const Element& a, const Element& b, Ids ids) {
  std::vector<std::pair<const Element*, const Element*>> pending{{&a, &b}};
  while (!pending.empty()) {
    const auto [left, right] = pending.back();
    pending.pop_back();
    if (!left && !right) continue;
    if (!left || !right || !same_element(*left, *right, ids)) return false;
    if (left != &a && trim(left->tail()) != trim(right->tail())) return false;
    if (left != &a) pending.emplace_back(left->next(), right->next());
    pending.emplace_back(left->first_child(), right->first_child());
  }
  return true;
}

}  // namespace daekit::xml
