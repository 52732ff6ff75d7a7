#include "schema/model.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace daekit::schema {
namespace {

struct SchemaRows {
  Rows globals;
  Rows names;
};

constexpr double infinity = std::numeric_limits<double>::infinity();

#include "schema_tables.inc"

template <class T>
std::span<const T> slice(const T* table, Rows rows) {
  return {table + rows.first, rows.count};
}

const ElementRule* find_sorted(std::span<const ElementRule> rules, std::string_view name) {
  // Most rows are short, and most names in them differ in length or in their first letter.
  if (constexpr std::size_t few = 32; rules.size() <= few) {
    for (const ElementRule& rule : rules) {
      if (rule.name_text.size == name.size() && rule.name()[0] == name[0] && rule.name() == name)
        return &rule;
    }
    return nullptr;
  }
  const auto found = std::partition_point(rules.begin(), rules.end(),
                                          [&](const ElementRule& rule) { return rule.name() < name; });
  return found != rules.end() && found->name() == name ? &*found : nullptr;
}

const SchemaRows& rows_of(Schema schema) { return schema_table[static_cast<std::size_t>(schema)]; }

}  // namespace

std::string_view Text::view() const { return {characters + offset, size}; }
std::span<const Text> ValueType::choices() const { return slice(text_table, choice_rows); }
const ValueType& AttributeRule::value() const { return value_table[value_row]; }
const Type& ElementRule::type() const { return type_table[type_row]; }
std::span<const AttributeRule> Type::attributes() const { return slice(attribute_table, attribute_rows); }
std::span<const ElementRule> Type::children() const { return slice(element_table, child_rows); }
const ValueType& Type::value() const { return value_table[value_row]; }
const ElementRule* Type::child(std::string_view name) const { return find_sorted(children(), name); }

const AttributeRule* Type::attribute(std::string_view name) const {
  return attribute(xml::Name{name, {}, {}, nullptr});
}

const AttributeRule* Type::attribute(const xml::Name& name) const {
  for (const AttributeRule& rule : attributes()) {
    if (rule.name() == name.local && name.uri == (rule.in_xml_namespace ? xml_namespace_uri : ""))
      return &rule;
  }
  return nullptr;
}

State Type::next(State state, const ElementRule& child) const {
  return transition_table[first_transition + state * child_rows.count + (&child - children().data())];
}

std::string_view namespace_of(Schema schema) {
  return schema == Schema::collada_1_4 ? collada_1_4_namespace : collada_1_5_namespace;
}

std::string_view namespace_of(const ElementRule& rule, Schema schema) {
  return rule.type().content == Content::unchecked ? mathml_namespace : namespace_of(schema);
}

const ElementRule* global_element(Schema schema, std::string_view name) {
  return find_sorted(slice(element_table, rows_of(schema).globals), name);
}

bool declares(Schema schema, std::string_view name) {
  const auto names = slice(text_table, rows_of(schema).names);
  const auto found =
      std::partition_point(names.begin(), names.end(), [&](Text t) { return t.view() < name; });
  return found != names.end() && found->view() == name;
}

const ElementRule* rule_of(const xml::Element& element, Schema schema) {
  std::vector<std::string_view> path;
  const xml::Element* top = &element;
  for (; top->parent(); top = top->parent()) path.push_back(top->name());
  const ElementRule* rule = global_element(schema, top->name());
  for (auto name = path.rbegin(); rule && name != path.rend(); ++name) rule = rule->type().child(*name);
  return rule;
}

}  // namespace daekit::schema
