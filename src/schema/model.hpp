// The COLLADA schemas as constant tables: which children, attributes and values an element may have.
// tables.py writes them at build time. They hold indices, not pointers, so they cost nothing at start-up.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "xml/tree.hpp"
#include "xml/version.hpp"

namespace daekit::schema {

struct Text {
  std::uint16_t offset;
  std::uint16_t size;

  [[nodiscard]] std::string_view view() const;
};

/// Consecutive rows of a table.
struct Rows {
  std::uint16_t first;
  std::uint16_t count;
};

enum class Primitive : std::uint8_t {
  text,
  choice,  ///< An enumeration.
  boolean,
  real,
  integer,  ///< Of any size.
  int64,
  uint64,
  date_time,
  hex,
  uri,
  fragment,  ///< Text that starts with `#`.
  sidref,
  email,
  name_token,
  name,
  nc_name,
  id,
  idref,
};

/// A simple type. For a list, all but the lengths describe its items.
struct ValueType {
  static constexpr std::uint16_t unbounded = 0xffff;

  double min;  ///< Inclusive; infinite if there is no bound.
  double max;
  Rows choice_rows;
  std::uint16_t min_length;
  std::uint16_t max_length;
  Primitive primitive;
  bool is_list;
  bool keeps_space;  ///< White space around the value is a part of it.

  [[nodiscard]] std::span<const Text> choices() const;
};

struct AttributeRule {
  Text name_text;
  Text default_text;
  std::uint16_t value_row;
  bool required;
  bool in_xml_namespace;

  [[nodiscard]] std::string_view name() const { return name_text.view(); }
  /// Empty if there is none.
  [[nodiscard]] std::string_view default_value() const { return default_text.view(); }
  [[nodiscard]] const ValueType& value() const;
};

enum class Content : std::uint8_t {
  empty,
  value,
  elements,
  open,       ///< Any elements; those that the schema declares globally must be valid.
  anything,   ///< As `open`, with any text and attributes.
  unchecked,  ///< MathML.
};

struct ElementRule;

/// A state of the automaton that reads an element's children. It starts in state 0.
using State = std::uint8_t;
inline constexpr State rejected = 0xff;

struct Type {
  std::uint32_t final_states;  ///< One bit for each state in which the content is complete.
  std::uint16_t first_transition;
  Text name_text;  ///< Empty for an anonymous type.
  Rows attribute_rows;
  Rows child_rows;
  std::uint16_t value_row;
  std::uint8_t state_count;
  Content content;
  bool ends_with_extras;  ///< An `<extra>` may be appended to any valid content.

  [[nodiscard]] std::span<const AttributeRule> attributes() const;
  /// Sorted by name.
  [[nodiscard]] std::span<const ElementRule> children() const;
  /// Null if there is none. An attribute that is named by a string is in no namespace.
  [[nodiscard]] const AttributeRule* attribute(std::string_view name) const;
  [[nodiscard]] const AttributeRule* attribute(const xml::Name& name) const;
  [[nodiscard]] const ElementRule* child(std::string_view name) const;
  /// Only for `Content::value`.
  [[nodiscard]] const ValueType& value() const;
  /// `child` is one of `children()`.
  [[nodiscard]] State next(State state, const ElementRule& child) const;
  [[nodiscard]] bool is_final(State state) const { return (final_states >> state & 1U) != 0; }
};

/// An element in one kind of parent.
struct ElementRule {
  Text name_text;
  Text default_text;
  std::uint16_t type_row;
  std::uint8_t rank;           ///< Lower ranks come first among siblings.
  std::uint8_t smallest_size;  ///< The elements and attributes of the smallest valid instance.
  bool optional;               ///< Valid content stays valid without it.

  [[nodiscard]] std::string_view name() const { return name_text.view(); }
  /// What an empty element stands for; empty if nothing.
  [[nodiscard]] std::string_view default_value() const { return default_text.view(); }
  [[nodiscard]] const Type& type() const;
};

[[nodiscard]] std::string_view namespace_of(Schema schema);
[[nodiscard]] std::string_view namespace_of(const ElementRule& rule, Schema schema);

/// A globally declared element, or null. `COLLADA` is one.
[[nodiscard]] const ElementRule* global_element(Schema schema, std::string_view name);

/// Whether the schema has an element of this name anywhere.
[[nodiscard]] bool declares(Schema schema, std::string_view name);

/// The rule for an attached element, by the local names of its ancestors; null if there is none. It takes
/// time in proportion to the depth: in a walk, use `Type::child`.
[[nodiscard]] const ElementRule* rule_of(const xml::Element& element, Schema schema);

}  // namespace daekit::schema
