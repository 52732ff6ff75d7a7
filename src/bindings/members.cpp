#include "bindings/members.hpp"

#include <algorithm>
#include <array>
#include <daekit/bindings/order.hpp>
#include <optional>
#include <typeindex>
#include <unordered_map>

#include "support/lasting.hpp"

namespace daekit {
namespace {

const ClassTable* table_of(const xs::type& object) {
  // Hashing a class's name is slow, and a document has few classes.
  thread_local std::array<std::pair<const std::type_info*, const ClassTable*>, 256> recent{};
  const std::type_info* type = &typeid(object);
  auto& [known, table] = recent[std::hash<const void*>()(type) / sizeof(void*) % recent.size()];
  if (known == type) return table;
  const auto& tables = lasting([] {
    std::unordered_map<std::type_index, const ClassTable*> by_type;
    for (const ClassTable& each : class_tables()) by_type.emplace(*each.type, &each);
    return by_type;
  });
  const auto found = tables.find(*type);
  known = type;
  return table = found == tables.end() ? nullptr : found->second;
}

/// Nothing unless `child` is a child element of `parent`.
std::optional<PathStep> step_to(const xs::type& child, const xs::type& parent) {
  for (const Member& member : members_of(parent)) {
    for (std::size_t index = 0; index < member.count && !member.is_attribute; ++index) {
      if (member.at(index) == &child) return PathStep{&child, member.name, index, member.count};
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_of_collada_class(const xs::type& object) { return table_of(object) != nullptr; }

Members members_of(const xs::type& object) {
  Members members;
  if (const ClassTable* table = table_of(object)) table->describe(object, members);
  return members;
}

const xs::type* attribute_of(const xs::type& object, std::string_view name) {
  for (const Member& member : members_of(object)) {
    if (member.is_attribute && member.name == name) return member.at(0);
  }
  return nullptr;
}

const xs::type* element_with_id(const xs::container& root, std::string_view id) {
  const xs::ncname name{std::string(id)};
  return dynamic_cast<const xs::type*>(
      root._lookup_id(xsd::cxx::tree::identity_impl<char, xs::ncname>(name)));
}

std::vector<const xs::type*> children_of(const xs::type& element) {
  const Members members = members_of(element);
  std::vector<const xs::type*> children;
  if (recorded_order(element)) {
    for (const xs::content_order& child : children_in_order(element))
      children.push_back(members[child.id - 1].at(child.index));
  } else {
    for (const Member& member : members) {
      for (std::size_t index = 0; index < member.count && !member.is_attribute; ++index)
        children.push_back(member.at(index));
    }
  }
  std::erase(children, nullptr);
  return children;
}

const std::vector<xs::content_order>* recorded_order(const xs::type& object) {
  const ClassTable* table = table_of(object);
  return table && table->order ? table->order(object) : nullptr;
}

std::vector<PathStep> path_to(const xs::type& object) {
  std::vector<PathStep> path;
  for (const xs::type* at = &object; at->_container();) {
    const auto& parent = static_cast<const xs::type&>(*at->_container());
    if (const std::optional<PathStep> step = step_to(*at, parent)) path.push_back(*step);
    at = &parent;
  }
  std::reverse(path.begin(), path.end());
  return path;
}

void add_required(Members& members, Member member, const xs::type* value) {
  add_sequence(members, member, value, 1,
               [](const void* address, std::size_t) { return static_cast<const xs::type*>(address); });
}

void add_sequence(Members& members, Member member, const void* address, std::size_t count,
                  decltype(Member::item) item) {
  member.count = count;
  member.address = address;
  member.item = item;
  members.push_back(member);
}

}  // namespace daekit
