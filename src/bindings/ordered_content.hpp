#pragma once

#include <daekit/bindings/xml_schema.hpp>
#include <type_traits>
#include <typeindex>
#include <unordered_map>
#include <vector>

namespace daekit {

/// All the children with one name, in an element whose type records their order.
struct OrderedMember {
  std::size_t id;    ///< As in `xs::content_order`.
  std::size_t rank;  ///< A child that is added goes after all children of the same or a lower rank.
  const void* address;
  std::size_t count;
  SourcePosition (*position_of)(const void* address, std::size_t index);
};

struct OrderedContent {
  const std::vector<xs::content_order>* order;
  std::vector<OrderedMember> members;  ///< By id, which counts from 1.
};

using OrderedTypes = std::unordered_map<std::type_index, OrderedContent (*)(const xs::type&)>;

/// Generated from the bindings by `generated/order_tables.py`.
const OrderedTypes& ordered_types();

/// The `content_order` of an element; null if its type has none.
const std::vector<xs::content_order>* recorded_order(const xs::type& element);

template <class T>
OrderedMember member_of(std::size_t id, std::size_t rank, const xsd::cxx::tree::sequence<T>& children) {
  const auto position_of = [](const void* address, std::size_t index) -> SourcePosition {
    if constexpr (std::is_base_of_v<xs::type, T>) {
      return (*static_cast<const xsd::cxx::tree::sequence<T>*>(address))[index].source_position();
    }
    return {};
  };
  return {id, rank, &children, children.size(), position_of};
}

template <class T>
OrderedMember member_of(std::size_t id, std::size_t rank, const xsd::cxx::tree::optional<T>& child) {
  return {id, rank, &child, child.present() ? 1U : 0U, nullptr};
}

template <class T>
OrderedMember member_of(std::size_t id, std::size_t rank, const T& required_child) {
  return {id, rank, &required_child, 1, nullptr};
}

}  // namespace daekit
