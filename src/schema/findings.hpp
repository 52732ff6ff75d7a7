// The ways in which one element can break its rule, in the user's terms. Validation and repair share them.
#pragma once

#include <string>
#include <vector>

#include "diagnostics/reporter.hpp"
#include "schema/content.hpp"
#include "schema/values.hpp"

namespace daekit::schema {

struct Finding {
  const Code* code;
  const xml::Element* place;
  std::string message;
  std::string hint;  ///< Empty for the catalogue's.
};

/// `<name>`, for a message.
[[nodiscard]] std::string tag(std::string_view name);
/// "a", "a or b", "a, b or c"; a long list is cut short.
[[nodiscard]] std::string one_of(const std::vector<std::string>& words);

[[nodiscard]] bool is_library(const xml::Element& element);
/// The element's text and the tails of its children, joined.
[[nodiscard]] std::string loose_text(const xml::Element& element);
[[nodiscard]] bool has_stray_text(const xml::Element& element, const Type& type);
/// Whether the content is a bulk list that was parsed as this type already.
[[nodiscard]] bool has_lifted(const xml::Element& element, const ValueType& type);
/// Whether the element's default stands for this text.
[[nodiscard]] bool takes_default(std::string_view text, const ElementRule& rule);
/// Whether an element of the type may have an attribute for which the type has no rule.
[[nodiscard]] bool is_tolerated(const xml::Attribute& attribute, const Type& type);
/// The attribute that an unknown one resembles, if the element lacks it.
[[nodiscard]] Guess guess_attribute(const xml::Element& element, const xml::Name& name, const Type& type);

/// `attribute` is empty for the element's content.
[[nodiscard]] Finding bad_value(const xml::Element& element, std::string_view attribute,
                                const ValueType& type, const Verdict& verdict);
[[nodiscard]] Finding unknown_attribute(const xml::Element& element, const xml::Name& name, const Type& type);
[[nodiscard]] Finding missing_attribute(const xml::Element& element, const AttributeRule& rule);
[[nodiscard]] Finding stray_text(const xml::Element& element);
[[nodiscard]] Finding repeated_id(const xml::Element& element, const xml::Element& first);
[[nodiscard]] Finding dangling_id(const xml::Element& element, std::string_view id);

/// For a step that is unknown or misnamed.
[[nodiscard]] Finding unknown_child(const xml::Element& parent, const Type& type, const Step& step,
                                    Schema schema);
[[nodiscard]] Finding misplaced_child(const xml::Element& parent, const Step& step);
[[nodiscard]] Finding surplus_child(const xml::Element& parent, const Step& step);
[[nodiscard]] Finding missing_child(const xml::Element& parent, const Step& step);

/// All that is wrong with an element's attributes, text and row of children; not with ids or descendants.
[[nodiscard]] std::vector<Finding> inspect(const xml::Element& element, const ElementRule& rule,
                                           Schema schema);

/// The rule by which an element inside open content is validated, or null.
[[nodiscard]] const ElementRule* rule_in_open_content(const xml::Element& element, Schema schema);

/// The value of the element's `xs:ID` attribute, trimmed; empty if it has none.
[[nodiscard]] std::string_view id_of(const xml::Element& element, const Type& type);
/// The `xs:IDREF` values of the element and its attributes.
[[nodiscard]] std::vector<std::string_view> idrefs_of(const xml::Element& element, const Type& type);

}  // namespace daekit::schema
