#include <fmt/core.h>

#include <algorithm>

#include "repair/conform/repairs.hpp"
#include "schema/mending.hpp"
#include "support/text.hpp"
#include "xml/numbers.hpp"

namespace daekit::repair {
namespace {

constexpr std::string_view moved_to_extra = "moved it to an <extra>";

std::string describe_change(const schema::Mended& mended, const schema::ValueType& type,
                            const schema::Verdict& verdict) {
  if (!type.is_list || verdict.length <= 4 ||
      (type.max_length != schema::ValueType::unbounded && !mended.clear)) {
    return fmt::format("{} {}", mended.clear ? "read it as" : "replaced it with", quote(mended.text));
  }
  return mended.clear ? "corrected the spelling" : "replaced what could not be read";
}

void conform_attribute(xml::Element& element, xml::Attribute attribute, const schema::AttributeRule& rule,
                       const ConformOptions& options, Changes& changes) {
  const schema::Verdict verdict = schema::judge(attribute.value, rule.value());
  if (verdict.fit == schema::Fit::fits) return;
  const schema::Finding finding = schema::bad_value(element, rule.name(), rule.value(), verdict);
  const schema::Mended mended =
      schema::mend_value(attribute.value, {element, rule.name(), rule.value(), rule.default_value()});
  if (options.keep_names && rule.name() == "name" && mended.usable &&
      rule.value().primitive == schema::Primitive::nc_name) {
    changes.warn(finding, "kept it for COLLADA 1.5, which allows it");
    return;
  }
  if (!mended.clear && loading_reads(element, rule.name())) changes.damage(finding, element);
  if (mended.usable || rule.required) {
    changes.warn(finding, describe_change(mended, rule.value(), verdict));
    element.set_attribute(attribute.name, mended.text);
  } else if (trim(attribute.value).empty()) {
    changes.warn(finding, "removed it");
    element.remove_attribute(attribute.name);
  } else {
    changes.warn(finding, moved_to_extra);
    changes.set_aside_attribute(element, attribute);
  }
}

/// The attribute has been taken off the element.
void conform_unknown_attribute(xml::Element& element, xml::Attribute attribute, const schema::Type& type,
                               const ConformOptions& options, Changes& changes) {
  const schema::Finding finding = schema::unknown_attribute(element, *attribute.name, type);
  const schema::Guess guess = schema::guess_attribute(element, *attribute.name, type);
  if (const std::string_view meant = guess.certain(); !meant.empty()) {
    changes.warn(finding, fmt::format("read it as '{}'", meant));
    attribute.name = element.tree().intern(meant);
    element.set_attribute(attribute.name, attribute.value);
    conform_attribute(element, attribute, *type.attribute(meant), options, changes);
    return;
  }
  // A <unit> without its length would be taken for a metre.
  const bool may_be_length =
      element.is("unit") && !element.find_attribute("meter") && read_loose_number(attribute.value);
  if (may_be_length || (!guess.likely().empty() && loading_reads(element, guess.likely()))) {
    changes.damage(finding, element);
  }
  changes.warn(finding, moved_to_extra);
  changes.set_aside_attribute(element, attribute);
}

bool is_only_input(const xml::Element& element) {
  const auto is_input = [](const xml::Element* other) { return other && other->is("input"); };
  return element.is("input") && !is_input(element.previous()) && !is_input(element.next());
}

void add_missing_attribute(xml::Element& element, const schema::AttributeRule& rule, Changes& changes) {
  std::string value = schema::neutral_value({element, rule.name(), rule.value(), rule.default_value()});
  if (rule.name() == "count" && element.name().ends_with("_array")) {
    value = std::to_string(count_words(xml::content_of(element)));
  }
  if (rule.name() == "version") value = changes.schema() == Schema::collada_1_4 ? "1.4.1" : "1.5.0";
  const schema::Finding finding = schema::missing_attribute(element, rule);
  const bool clear = rule.name() == "offset" && is_only_input(element);
  if (!clear && loading_reads(element, rule.name())) changes.damage(finding, element);
  changes.warn(finding, "set it to " + quote(value));
  element.set_attribute(rule.name(), value);
}

/// The child that bare text was meant to be in: `<diffuse>1 0 0 1</diffuse>`, `<init_from>a.png</init_from>`.
const schema::ElementRule* wrapper_for(const xml::Element& element, const schema::Type& type) {
  if (element.first_child() || type.is_final(0)) return nullptr;
  for (const std::string_view name : {"color", "float", "ref"}) {
    const schema::ElementRule* rule = type.child(name);
    if (rule && rule->type().content == schema::Content::value &&
        schema::fits(element.text(), rule->type().value()))
      return rule;
  }
  return nullptr;
}

/// Leaves an element that takes only a value with the text around its children, or else that of its only one.
void flatten(xml::Element& element, const schema::Type& type, Changes& changes) {
  std::string text = schema::loose_text(element);
  const xml::Element& first = *element.first_child();
  const bool wrapped = trim(text).empty() && !first.next() && !first.first_child();
  if (wrapped) text = xml::content_of(first);
  for (xml::Element& child : element.children()) {
    const schema::Finding finding =
        schema::unknown_child(element, type, {schema::Step::Kind::unknown, &child}, changes.schema());
    const bool holds_data = child.first_child() || !trim(xml::content_of(child)).empty();
    if (!wrapped && holds_data && loading_reads(element)) changes.damage(finding, element);
    changes.warn(finding, wrapped ? "took its text for the value" : moved_to_extra);
    changes.set_aside(child);
  }
  element.set_text(text);
}

}  // namespace

void conform_text(xml::Element& element, const schema::Type& type, Changes& changes) {
  if (!schema::has_stray_text(element, type)) return;
  const schema::Finding finding = schema::stray_text(element);
  const std::string_view text = trim(element.text());
  if (const schema::ElementRule* rule = text.empty() ? nullptr : wrapper_for(element, type)) {
    changes.warn(finding, "put it in " + schema::tag(rule->name()));
    element.add_child(rule->name()).set_text(text);
    element.set_text({});
    return;
  }
  if (element.is("unit") && !element.find_attribute("meter") && !text.empty()) {
    const bool is_length = read_loose_number(text).has_value();
    changes.warn(finding, "took it for the unit");
    element.set_attribute("meter", is_length ? text : "");
    if (!is_length) element.set_attribute("name", text);
    element.set_text({});
    return;
  }
  changes.warn(finding, trim(schema::loose_text(element)).empty() ? "removed it" : moved_to_extra);
  changes.set_aside_text(element);
}

void conform_attributes(xml::Element& element, const schema::Type& type, const ConformOptions& options,
                        Changes& changes) {
  const auto is_known = [&](xml::Attribute given) {
    return type.attribute(*given.name) || schema::is_tolerated(given, type);
  };
  const auto is_sound = [&](xml::Attribute given) {
    const schema::AttributeRule* rule = type.attribute(*given.name);
    return rule ? schema::fits(given.value, rule->value()) : schema::is_tolerated(given, type);
  };
  if (const auto given = element.attributes(); !std::all_of(given.begin(), given.end(), is_sound)) {
    std::vector<xml::Attribute> all(given.begin(), given.end());
    const std::span known(all.begin(), std::stable_partition(all.begin(), all.end(), is_known));
    element.set_attributes(known);
    for (const xml::Attribute& attribute : std::span(all).subspan(known.size())) {
      conform_unknown_attribute(element, attribute, type, options, changes);
    }
    for (const xml::Attribute& attribute : known) {
      const schema::AttributeRule* rule = type.attribute(*attribute.name);
      if (rule) conform_attribute(element, attribute, *rule, options, changes);
    }
  }
  for (const schema::AttributeRule& rule : type.attributes()) {
    if (rule.required && !element.find_attribute(rule.name())) add_missing_attribute(element, rule, changes);
  }
}

bool conform_value(xml::Element& element, const schema::ElementRule& rule, Changes& changes) {
  const schema::ValueType& type = rule.type().value();
  if (element.first_child()) flatten(element, rule.type(), changes);
  if (schema::has_lifted(element, type)) return true;
  if (element.numbers()) element.set_text(xml::content_of(element));
  const schema::Slot slot{element, rule.name(), type, rule.default_value()};
  if (changes.is_made_up(element) || schema::takes_default(element.text(), rule)) {
    element.set_text(type.primitive == schema::Primitive::text ? rule.default_value()
                                                               : schema::neutral_value(slot));
    return true;
  }
  const schema::Verdict verdict = schema::judge(element.text(), type);
  if (verdict.fit == schema::Fit::fits) return true;
  const schema::Finding finding = schema::bad_value(element, {}, type, verdict);
  if (element.is("IDREF_array") && verdict.length == 0) {
    changes.warn(finding, "made it a <Name_array>");
    element.rename("Name_array");
    return true;
  }
  const schema::Mended mended = schema::mend_value(element.text(), slot);
  const bool damaged = !mended.clear && loading_reads(element);
  // A made-up number keeps the element's place and sid; a made-up name or address would only mislead.
  if (!mended.usable && !schema::is_numeric(type) && rule.default_value().empty() && rule.optional) {
    if (damaged) changes.damage(finding, *element.parent());
    const bool blank = trim(element.text()).empty();
    changes.warn(finding, blank ? "removed it" : moved_to_extra);
    if (blank) {
      element.detach();
    } else {
      changes.set_aside(element);
    }
    return false;
  }
  if (damaged) changes.damage(finding, element);
  changes.warn(finding, describe_change(mended, type, verdict));
  const bool is_short = !type.is_list || type.max_length != schema::ValueType::unbounded;
  if (!mended.clear && is_short) changes.set_aside_text(element);
  element.set_text(mended.text);
  if (xml::bulk_list_kind(element.name()) != xml::ListKind::none) xml::lift_numbers(element);
  return true;
}

}  // namespace daekit::repair
