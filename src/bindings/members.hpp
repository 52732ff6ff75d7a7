// The children and attributes of an object of any generated COLLADA class, by their names in XML.
#pragma once

#include <daekit/bindings/xml_schema.hpp>
#include <span>
#include <string_view>
#include <typeinfo>
#include <vector>

namespace daekit {

/// An attribute, or all the children with one name.
struct Member {
  const char* name;
  bool is_attribute;
  std::size_t id;    ///< As in `xs::content_order`; 0 unless the class records the order of its children.
  std::size_t rank;  ///< A child that is added goes after all children of the same or a lower rank.
  std::size_t count = 0;
  const void* address = nullptr;
  const xs::type* (*item)(const void* address, std::size_t index) = nullptr;
  /// Null if the member is required. The owner must not be const.
  void (*erase)(const void* address, std::size_t index) = nullptr;
  /// Adds a copy of an object of the member's own class. Null unless it is a sequence of such objects.
  void (*push_back)(const void* address, const xs::type& child) = nullptr;
  bool is_wildcard = false;  ///< `address` is that of a wildcard's sequence of DOM elements.

  /// Null for a value of a built-in C++ type.
  [[nodiscard]] const xs::type* at(std::size_t index) const { return item ? item(address, index) : nullptr; }
};

/// The children come first, in the schema's order.
using Members = std::vector<Member>;

[[nodiscard]] bool is_of_collada_class(const xs::type& object);

/// Empty for an object of any other class.
[[nodiscard]] Members members_of(const xs::type& object);

/// Null if the object lacks the attribute, or holds it as a built-in C++ type.
[[nodiscard]] const xs::type* attribute_of(const xs::type& object, std::string_view name);

/// The element with this id in the tree of `root`; null if there is none.
[[nodiscard]] const xs::type* element_with_id(const xs::container& root, std::string_view id);

/// The child elements that are objects, in the order in which they are written.
[[nodiscard]] std::vector<const xs::type*> children_of(const xs::type& element);

/// The `content_order` of an object; null if its class has none.
[[nodiscard]] const std::vector<xs::content_order>* recorded_order(const xs::type& object);

/// Marks the children of an object that has just been read, so that `children_in_order` can follow edits.
void mark_children(xs::type& element);

/// One step of the way from a root down to an object.
struct PathStep {
  const xs::type* object;
  std::string_view name;
  std::size_t index;     ///< Among the siblings of this name.
  std::size_t siblings;  ///< Those of this name, itself included.
};

/// The elements below the root that hold the object, outermost first. An element holds itself.
[[nodiscard]] std::vector<PathStep> path_to(const xs::type& object);

// The rest serves the tables, which `generated/member_tables.py` writes.

struct ClassTable {
  const std::type_info* type;
  void (*describe)(const xs::type&, Members&);
  const std::vector<xs::content_order>* (*order)(const xs::type&);
};

std::span<const ClassTable> class_tables();

void add_required(Members& members, Member member, const xs::type* value);
void add_sequence(Members& members, Member member, const void* address, std::size_t count,
                  decltype(Member::item) item);

template <class Container>
Container& container_at(const void* address) {
  return *static_cast<Container*>(const_cast<void*>(address));
}

template <class T>
void add_member(Members& members, Member member, const xsd::cxx::tree::sequence<T>& values) {
  using Sequence = xsd::cxx::tree::sequence<T>;
  member.erase = [](const void* address, std::size_t index) {
    auto& sequence = container_at<Sequence>(address);
    sequence.erase(sequence.begin() + static_cast<std::ptrdiff_t>(index));
  };
  if constexpr (std::is_base_of_v<xs::type, T>) {
    member.push_back = [](const void* address, const xs::type& child) {
      container_at<Sequence>(address).push_back(static_cast<const T&>(child));
    };
    add_sequence(members, member, &values, values.size(), [](const void* address, std::size_t index) {
      return static_cast<const xs::type*>(&container_at<const Sequence>(address)[index]);
    });
  } else {
    add_sequence(members, member, &values, values.size(), nullptr);
  }
}

template <class T>
void add_member(Members& members, Member member, const xsd::cxx::tree::optional<T>& value) {
  using Optional = xsd::cxx::tree::optional<T>;
  member.erase = [](const void* address, std::size_t) { container_at<Optional>(address).reset(); };
  if constexpr (std::is_base_of_v<xs::type, T>) {
    add_sequence(members, member, &value, value.present() ? 1 : 0, [](const void* address, std::size_t) {
      return static_cast<const xs::type*>(container_at<const Optional>(address).operator->());
    });
  } else {
    add_sequence(members, member, &value, value.present() ? 1 : 0, nullptr);
  }
}

template <class T>
void add_member(Members& members, Member member, const T& required) {
  if constexpr (std::is_base_of_v<xs::type, T>) {
    add_required(members, member, &required);
  } else {
    add_required(members, member, nullptr);
  }
}

}  // namespace daekit
