// The order of children with different names, such as a node's transforms.
#pragma once

#include <daekit/bindings/xml_schema.hpp>
#include <utility>
#include <vector>

namespace daekit {

/// The children of an element whose type has a `content_order`, in the order in which they are written. Those
/// that were read or appended keep their order, whatever is erased or inserted around them. One that `insert`
/// added comes just before the child that follows it in its sequence, and one that `push_back` added comes at
/// its schema's place. Each entry is a member's id, such as `node_type::rotate_id`, and an index. Empty for
/// any other type.
///
///     for (const xs::content_order& child : children_in_order(node)) std::cout << child.id << '\n';
[[nodiscard]] DAEKIT_API std::vector<xs::content_order> children_in_order(const xs::type& element);

namespace detail {
/// Makes `content_order` equal to `children_in_order`, as the order that later edits keep.
DAEKIT_API void record_order(xs::type& element);
}  // namespace detail

/// Adds `child` to `member`, a sequence of `parent`, after all children that it may follow. Unlike a row of
/// `push_back`s, a row of `append`s keeps its order.
///
///     append(node, node.translate(), collada::translate_type(NumberList<double>{0, 0, 1}));
template <class Parent, class Sequence, class Child>
typename Sequence::value_type& append(Parent& parent, Sequence& member, Child&& child) {
  detail::record_order(parent);
  member.push_back(std::forward<Child>(child));
  detail::record_order(parent);
  return member.back();
}

}  // namespace daekit
