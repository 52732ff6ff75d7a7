// The order of children with different names, such as a node's transforms.
#pragma once

#include <daekit/bindings/xml_schema.hpp>
#include <utility>
#include <vector>

namespace daekit {

/// The children of an element whose type has a `content_order`, in the order in which they are written: as
/// recorded, without those that were erased, and with those that `push_back` added at their schema's place.
/// Each entry is a member's id, such as `node_type::rotate_id`, and an index. Empty for any other type.
[[nodiscard]] std::vector<xs::content_order> children_in_order(const xs::type& element);

/// Adds `child` to `member`, a sequence of `parent`, after all children that it may follow. Unlike a row of
/// `push_back`s, a row of `append`s keeps its order: `append(node, node.rotate(), turn)`.
template <class Parent, class Sequence, class Child>
typename Sequence::value_type& append(Parent& parent, Sequence& member, Child&& child) {
  parent.content_order() = children_in_order(parent);
  member.push_back(std::forward<Child>(child));
  parent.content_order() = children_in_order(parent);
  return member.back();
}

}  // namespace daekit
