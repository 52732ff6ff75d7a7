#include <algorithm>
#include <utility>

#include "schema/findings.hpp"
#include "support/text.hpp"
#include "xml/numbers.hpp"

namespace daekit::schema {
namespace {

void inspect_attributes(const xml::Element& element, const Type& type, std::vector<Finding>& found) {
  std::vector<std::string_view> misspelt;
  for (const xml::Attribute& attribute : element.attributes()) {
    if (const AttributeRule* rule = type.attribute(*attribute.name)) {
      const Verdict verdict = judge(attribute.value, rule->value());
      if (verdict.fit != Fit::fits) found.push_back(bad_value(element, rule->name(), rule->value(), verdict));
    } else if (!is_tolerated(attribute, type)) {
      found.push_back(unknown_attribute(element, *attribute.name, type));
      misspelt.push_back(guess_attribute(element, *attribute.name, type).likely());
    }
  }
  for (const AttributeRule& rule : type.attributes()) {
    if (rule.required && !element.find_attribute(rule.name()) &&
        std::find(misspelt.begin(), misspelt.end(), rule.name()) == misspelt.end()) {
      found.push_back(missing_attribute(element, rule));
    }
  }
}

void inspect_value(const xml::Element& element, const ElementRule& rule, std::vector<Finding>& found) {
  const ValueType& type = rule.type().value();
  if (element.first_child() || has_lifted(element, type)) return;
  const std::string spelt = element.numbers() ? xml::content_of(element) : std::string();
  const std::string_view text = element.numbers() ? spelt : element.text();
  const Verdict verdict = judge(text, type);
  if (verdict.fit != Fit::fits && !takes_default(text, rule))
    found.push_back(bad_value(element, {}, type, verdict));
}

void inspect_children(const xml::Element& element, const Type& type, Schema schema,
                      std::vector<Finding>& found) {
  if (children_fit(element, type, schema)) return;
  std::vector<bool> explained(type.children().size());
  const auto is_explained = [&](const ElementRule* rule) { return explained[rule - type.children().data()]; };
  bool after_choice = false;  // What else is missing in that place depends on the choice.
  for (const Step& step : plan_children(element, type, schema)) {
    const bool contingent = std::exchange(after_choice, step.alternatives.size() > 1);
    if (step.kind == Step::Kind::unknown || step.misnamed) {
      found.push_back(unknown_child(element, type, step, schema));
      if (step.rule && !step.misnamed) is_explained(step.rule) = true;
    } else if (step.kind == Step::Kind::surplus) {
      found.push_back(surplus_child(element, step));
    } else if (step.kind == Step::Kind::keep) {
      if (step.sibling) found.push_back(misplaced_child(element, step));
    } else if (!contingent &&
               std::none_of(step.alternatives.begin(), step.alternatives.end(), is_explained)) {
      found.push_back(missing_child(element, step));
      is_explained(step.rule) = true;
    }
  }
}

}  // namespace

bool is_library(const xml::Element& element) { return element.name().starts_with("library_"); }

std::string loose_text(const xml::Element& element) {
  std::string text = xml::content_of(element);
  for (const xml::Element& child : element.children()) text += child.tail();
  return text;
}

bool has_stray_text(const xml::Element& element, const Type& type) {
  if (type.content != Content::empty && type.content != Content::elements && type.content != Content::open) {
    return false;
  }
  if (type.content == Content::empty && !element.first_child() && !element.text().empty()) return true;
  for (const xml::Element* child = element.first_child(); child; child = child->next()) {
    if (!child->tail().empty() && !trim(child->tail()).empty()) return true;
  }
  return element.numbers() || (!element.text().empty() && !trim(element.text()).empty());
}

bool has_lifted(const xml::Element& element, const ValueType& type) {
  const xml::Numbers* numbers = element.numbers();
  if (!numbers || !type.is_list || type.max_length != ValueType::unbounded) return false;
  return type.primitive == Primitive::real ||
         (type.primitive == Primitive::int64 &&
          std::holds_alternative<std::vector<std::int64_t>>(*numbers)) ||
         (type.primitive == Primitive::uint64 &&
          std::holds_alternative<std::vector<std::uint64_t>>(*numbers));
}

bool takes_default(std::string_view text, const ElementRule& rule) {
  return !rule.default_value().empty() && (rule.type().value().keeps_space ? text : trim(text)).empty();
}

bool is_tolerated(const xml::Attribute& attribute, const Type& type) {
  const xml::Name& name = *attribute.name;
  if (name.uri != xsi_namespace)
    return type.content == Content::anything || type.content == Content::unchecked;
  if (name.local == "type") {
    const std::string_view value = trim(attribute.value);
    return !value.empty() && value == type.name_text.view();
  }
  return name.local == "schemaLocation" || name.local == "noNamespaceSchemaLocation";
}

Guess guess_attribute(const xml::Element& element, const xml::Name& name, const Type& type) {
  const bool plain = name.uri.empty() || name.uri == element.full_name().uri;
  Guess guess(plain ? name.local : "");
  for (const AttributeRule& rule : type.attributes()) {
    if (plain && !rule.in_xml_namespace) guess.offer(rule.name());
  }
  return guess.likely().empty() || element.find_attribute(guess.likely()) ? Guess("") : guess;
}

std::vector<Finding> inspect(const xml::Element& element, const ElementRule& rule, Schema schema) {
  const Type& type = rule.type();
  std::vector<Finding> found;
  inspect_attributes(element, type, found);
  if (has_stray_text(element, type)) found.push_back(stray_text(element));
  if (type.content == Content::value) inspect_value(element, rule, found);
  if (type.content < Content::open) inspect_children(element, type, schema, found);
  return found;
}

const ElementRule* rule_in_open_content(const xml::Element& element, Schema schema) {
  return element.full_name().uri == namespace_of(schema) ? global_element(schema, element.name()) : nullptr;
}

std::string_view id_of(const xml::Element& element, const Type& type) {
  const std::string_view id = element.attribute("id");
  const AttributeRule* rule = id.empty() ? nullptr : type.attribute("id");
  return rule && rule->value().primitive == Primitive::id ? trim(id) : std::string_view{};
}

std::vector<std::string_view> idrefs_of(const xml::Element& element, const Type& type) {
  if (type.content == Content::value && type.value().primitive == Primitive::idref) {
    return split_words(element.text());
  }
  for (const AttributeRule& rule : type.attributes()) {
    if (rule.value().primitive == Primitive::idref) return split_words(element.attribute(rule.name()));
  }
  return {};
}

}  // namespace daekit::schema
