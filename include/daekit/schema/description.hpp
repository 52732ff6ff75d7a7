// A schema as plain data, for a program that learns the names at run time, such as a binding for another
// language.
#pragma once

#include <cstddef>
#include <cstdint>
#include <daekit/api.hpp>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace daekit {

/// A union counts as text.
enum class ValueKind : std::uint8_t { text, boolean, integer, unsigned_integer, decimal, real };

/// What an attribute, or an element without children, may hold.
struct ValueDescription {
  ValueKind kind = ValueKind::text;  ///< Of each item, if it is a list.
  bool is_list = false;
  bool keeps_space = false;          ///< White space around the value is a part of it.
  std::vector<std::string> choices;  ///< Empty unless it is an enumeration.
  /// What Xerces-C++ has against a text; empty if nothing. It does not judge ids as a whole, nor the prefix
  /// of a QName. Any number of threads may call it.
  std::function<std::string(std::string_view text)> fault_in;
};

/// An attribute, or all the children with one name.
struct MemberDescription {
  std::string name;  ///< Empty for a wildcard.
  std::string uri;
  bool is_attribute = false;
  std::size_t type = 0;   ///< A place in `SchemaDescription::types`.
  std::size_t least = 0;  ///< How many all valid content has.
  std::size_t most = 1;   ///< `SIZE_MAX` if there is no bound.
  bool is_nillable = false;
  std::optional<std::string> default_value{};
  std::vector<std::size_t>
      followers{};  ///< The places among the members of the children that may come later.
};

struct TypeDescription {
  /// An anonymous type is named as COLLADA's classes are: after its global element, or as `OWNER_MEMBER`.
  std::string name;
  std::string uri;
  bool is_complex = false;
  bool is_open = false;                      ///< It may hold text among children, or children of any name.
  std::optional<std::size_t> base{};         ///< The complex type that it is derived from.
  std::optional<ValueDescription> value{};   ///< If its content is a value.
  std::vector<MemberDescription> members{};  ///< Inherited ones too. Each substitute of an element is one.
};

struct SchemaDescription {
  std::vector<std::string> uris;  ///< The target namespaces.
  std::vector<TypeDescription> types;
  std::vector<MemberDescription> elements;  ///< The global ones that are not abstract, sorted by name.
};

/// The COLLADA 1.5 schema, from which the classes of <daekit/bindings/collada.hpp> are generated.
///
///     for (const TypeDescription& type : describe_collada().types) std::cout << type.name << '\n';
[[nodiscard]] DAEKIT_API SchemaDescription describe_collada();

}  // namespace daekit
