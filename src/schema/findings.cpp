#include "schema/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "diagnostics/codes/rules.hpp"
#include "diagnostics/codes/schema.hpp"
#include "schema/mending.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit::schema {
namespace {

/// What a value is not, as the end of a sentence.
struct Complaint {
  const Code* code;
  std::string text;
  std::string hint;
};

std::string qualified(const xml::Name& name) {
  return name.prefix.empty() ? std::string(name.local) : fmt::format("{}:{}", name.prefix, name.local);
}

std::vector<std::string> choices_of(const ValueType& type) {
  std::vector<std::string> words;
  for (const Text choice : type.choices()) words.emplace_back(choice.view());
  return words;
}

std::string mended_hint(std::string_view item, const Slot& slot) {
  ValueType single = slot.type;
  single.is_list = false;
  const Mended mended = mend_value(item, {slot.element, slot.name, single, {}});
  return mended.clear ? fmt::format("Did you mean {}?", quote(mended.text)) : "";
}

Complaint complain_of_range(const ValueType& type, std::string_view item) {
  const bool low = item.starts_with('-') || parse_number<double>(item) < type.min;
  if (!std::isfinite(low ? type.min : type.max)) return {&codes::facet_range, "is too large for 64 bits", {}};
  if (!std::isfinite(type.max)) {
    return {&codes::facet_range, fmt::format("is below the minimum of {}", format_number(type.min)), {}};
  }
  return {&codes::facet_range,
          fmt::format("is outside the range {} to {}", format_number(type.min), format_number(type.max)),
          {}};
}

Complaint complain_of_number(std::string_view item, const Slot& slot) {
  const bool real = slot.type.primitive == Primitive::real;
  const auto meant = read_loose_number(item);
  std::string hint = mended_hint(item, slot);
  if (item.find(',') != std::string_view::npos) {
    hint = "Write a point for decimals and white space between numbers, whatever the locale.";
  } else if (real && meant && !std::isfinite(*meant)) {
    hint = "XML spells these NaN, INF and -INF.";
  } else if (!real && hint.empty()) {
    hint = "Write only digits, with a sign if need be.";
  }
  return {&codes::invalid_number, real ? "is not a number" : "is not a whole number", hint};
}

Complaint complain(const Verdict& verdict, const Slot& slot) {
  const ValueType& type = slot.type;
  if (verdict.fit == Fit::out_of_range) return complain_of_range(type, verdict.item);
  if (is_numeric(type)) return complain_of_number(verdict.item, slot);
  if (const auto kind = name_kind(type)) {
    return {&codes::illegal_name, "is not a legal name: " + name_flaw(verdict.item, *kind),
            *kind == NameKind::token ? "Use letters, digits, '_', '-', '.' and ':'." : ""};
  }
  const std::string hint = mended_hint(verdict.item, slot);
  switch (type.primitive) {
    case Primitive::choice:
      return {&codes::invalid_enumeration, "is not " + one_of(choices_of(type)), hint};
    case Primitive::boolean:
      return {&codes::invalid_value, "is not true, false, 1 or 0", hint};
    case Primitive::date_time:
      return {&codes::invalid_date, "is not an ISO 8601 date and time", hint};
    case Primitive::uri:
      return {&codes::invalid_url, "is not a valid URL", hint};
    case Primitive::fragment:
      return {&codes::url_without_hash, "does not start with '#'", hint};
    case Primitive::sidref:
      return {&codes::invalid_url, "is not a path of sids",
              "Write id/sid or ./sid, with no spaces around it."};
    case Primitive::email:
      return {&codes::invalid_value, "is not an email address", hint};
    default:
      return {&codes::invalid_value, "is not pairs of hexadecimal digits", hint};
  }
}

std::string length_range(const ValueType& type) {
  if (type.min_length == type.max_length) return std::to_string(type.min_length);
  if (type.max_length == ValueType::unbounded) return fmt::format("at least {}", type.min_length);
  return fmt::format("{} to {}", type.min_length, type.max_length);
}

std::string on_line(const xml::Element& element) {
  return element.line == 0 ? tag(element.name())
                           : fmt::format("{} on line {}", tag(element.name()), element.line);
}

/// The kinds of parent that may hold an element, the nearest to the root first.
std::vector<std::string> homes_of(std::string_view name, Schema schema) {
  static constexpr std::size_t deepest = 7;
  std::vector<std::string> homes;
  std::vector<const ElementRule*> level{global_element(schema, "COLLADA")};
  std::vector<bool> seen;
  for (std::size_t depth = 0; depth < deepest && homes.empty(); ++depth) {
    std::vector<const ElementRule*> below;
    for (const ElementRule* parent : level) {
      if (parent->type().child(name)) homes.push_back(tag(parent->name()));
      for (const ElementRule& child : parent->type().children()) {
        if (child.type_row >= seen.size()) seen.resize(child.type_row + std::size_t{1});
        if (!seen[child.type_row] && !child.type().children().empty()) below.push_back(&child);
        seen[child.type_row] = true;
      }
    }
    level = std::move(below);
  }
  std::sort(homes.begin(), homes.end());
  homes.erase(std::unique(homes.begin(), homes.end()), homes.end());
  return homes;
}

std::string hint_for_unknown(const xml::Element& parent, const Type& type, const xml::Element& child,
                             Schema schema) {
  const Schema other = schema == Schema::collada_1_4 ? Schema::collada_1_5 : Schema::collada_1_4;
  const std::string_view uri = child.full_name().uri;
  if (uri == namespace_of(schema)) {
    const ElementRule* abroad = declares(other, child.name()) ? rule_of(parent, other) : nullptr;
    if (abroad && abroad->type().child(child.name())) {
      if (schema == Schema::collada_1_5_pedantic && rule_of(child, Schema::collada_1_5)) {
        return "This is an erratum of the 1.5 schema; only pedantic validation reports it.";
      }
      return fmt::format("It belongs to COLLADA {}.", other == Schema::collada_1_4 ? "1.4" : "1.5");
    }
    if (declares(schema, child.name())) {
      const auto homes = homes_of(child.name(), schema);
      if (!homes.empty() && homes.size() <= 3) return fmt::format("It belongs in {}.", one_of(homes));
    }
  }
  if (type.children().empty()) return fmt::format("{} holds no elements.", tag(parent.name()));
  if (uri != namespace_of(schema) || (type.child("extra") && !declares(schema, child.name()))) return {};
  std::vector<std::string> allowed;
  for (const ElementRule& rule : type.children()) allowed.push_back(tag(rule.name()));
  return fmt::format("{} may hold {}.", tag(parent.name()), one_of(allowed));
}

}  // namespace

std::string tag(std::string_view name) {
  const std::string quoted = quote(name);
  return "<" + quoted.substr(1, quoted.size() - 2) + ">";
}

std::string one_of(const std::vector<std::string>& words) {
  constexpr std::size_t most = 12;
  std::string list;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (at == most && words.size() > most + 1)
      return fmt::format("{} or {} others", list, words.size() - most);
    list += (at == 0 ? "" : at + 1 == words.size() ? " or " : ", ") + words[at];
  }
  return list;
}

Finding bad_value(const xml::Element& element, std::string_view attribute, const ValueType& type,
                  const Verdict& verdict) {
  const std::string subject =
      attribute.empty() ? tag(element.name()) : fmt::format("'{}' of {}", attribute, tag(element.name()));
  if (verdict.fit == Fit::wrong_length) {
    return {&codes::list_length, &element,
            fmt::format("{} has {} value{}, but takes {}", subject, verdict.length,
                        verdict.length == 1 ? "" : "s", length_range(type)),
            element.is("color") && verdict.length == 3 ? "Add the alpha value: 1 is opaque." : ""};
  }
  Complaint complaint =
      complain(verdict, {element, attribute.empty() ? element.name() : attribute, type, {}});
  std::string message;
  if (verdict.item.empty()) {
    message = subject + " is empty";
    if (!name_kind(type)) message += ", which " + complaint.text;
    if (name_kind(type)) complaint.hint = "Give it a name, or leave it out if it is optional.";
  } else if (type.is_list) {
    message =
        fmt::format("value {} of {}, {}, {}", verdict.position, subject, quote(verdict.item), complaint.text);
    if (verdict.misfits > 1)
      message += fmt::format(" ({} of {} values are faulty)", verdict.misfits, verdict.length);
  } else if (attribute.empty()) {
    message = fmt::format("{} in {} {}", quote(verdict.item), subject, complaint.text);
  } else {
    message =
        fmt::format("{}={} of {} {}", attribute, quote(verdict.item), tag(element.name()), complaint.text);
  }
  return {complaint.code, &element, std::move(message), std::move(complaint.hint)};
}

Finding unknown_attribute(const xml::Element& element, const xml::Name& name, const Type& type) {
  std::string hint;
  if (const std::string_view meant = guess_attribute(element, name, type).likely(); !meant.empty()) {
    hint = fmt::format("Did you mean '{}'?", meant);
  } else if (type.attributes().empty()) {
    hint = fmt::format("{} takes no attributes.", tag(element.name()));
  } else {
    std::vector<std::string> allowed;
    for (const AttributeRule& rule : type.attributes()) {
      allowed.push_back((rule.in_xml_namespace ? "xml:" : "") + std::string(rule.name()));
    }
    hint = fmt::format("{} may have {}.", tag(element.name()), one_of(allowed));
  }
  return {&codes::unknown_attribute, &element,
          fmt::format("{} cannot have the attribute {}", tag(element.name()), quote(qualified(name))), hint};
}

Finding missing_attribute(const xml::Element& element, const AttributeRule& rule) {
  const auto choices = choices_of(rule.value());
  return {&codes::missing_attribute, &element,
          fmt::format("{} lacks the attribute '{}'", tag(element.name()), rule.name()),
          choices.empty() ? "" : fmt::format("Set it to {}.", one_of(choices))};
}

Finding stray_text(const xml::Element& element) {
  const std::string text = loose_text(element);
  if (trim(text).empty()) {
    return {&codes::stray_text, &element,
            fmt::format("{} must be empty, but holds white space", tag(element.name())),
            "Close the element in its start tag, with '/>'."};
  }
  return {&codes::stray_text, &element,
          fmt::format("{} takes no text, but holds {}", tag(element.name()), quote(trim(text)))};
}

Finding repeated_id(const xml::Element& element, const xml::Element& first) {
  return {&codes::duplicate_id, &element,
          fmt::format("the id {} is already that of the {}", quote(element.attribute("id")), on_line(first))};
}

Finding dangling_id(const xml::Element& element, std::string_view id) {
  return {&codes::unresolved_reference, &element,
          fmt::format("{} in {} is the id of no element", quote(id), tag(element.name())),
          "Give the id of an element of this document, without '#'."};
}

Finding unknown_child(const xml::Element& parent, const Type& type, const Step& step, Schema schema) {
  const xml::Element& child = *step.element;
  const xml::Name& name = child.full_name();
  if (step.rule && child.is(step.rule->name())) {
    return {&codes::unknown_element, &child,
            fmt::format("{} is in {}", tag(qualified(name)),
                        name.uri.empty() ? "no namespace" : "the wrong namespace, " + quote(name.uri)),
            fmt::format("Its namespace must be {}.", namespace_of(*step.rule, schema))};
  }
  return {&codes::unknown_element, &child,
          fmt::format("{} cannot hold {}", tag(parent.name()), tag(qualified(name))),
          step.rule ? fmt::format("Did you mean {}?", tag(step.rule->name()))
                    : hint_for_unknown(parent, type, child, schema)};
}

Finding misplaced_child(const xml::Element& parent, const Step& step) {
  return {&codes::element_order, step.element,
          fmt::format("in {}, {} must come {} the {}", tag(parent.name()), tag(step.rule->name()),
                      step.goes_before ? "before" : "after", on_line(*step.sibling))};
}

Finding surplus_child(const xml::Element& parent, const Step& step) {
  const std::string holder = tag(parent.name());
  const std::string name = tag(step.rule->name());
  if (!step.sibling)
    return {&codes::surplus_element, step.element, fmt::format("{} cannot hold {} here", holder, name)};
  return {&codes::surplus_element, step.element,
          fmt::format(
              fmt::runtime(step.sibling->is(step.rule->name()) ? "{} cannot hold another {} besides the {}"
                                                               : "{} cannot hold {} together with the {}"),
              holder, name, on_line(*step.sibling))};
}

Finding missing_child(const xml::Element& parent, const Step& step) {
  std::vector<std::string> names;
  names.reserve(step.alternatives.size());
  for (const ElementRule* rule : step.alternatives) names.push_back(tag(rule->name()));
  if (is_library(parent)) {
    return {&codes::empty_library, &parent, fmt::format("{} holds no {}", tag(parent.name()), one_of(names))};
  }
  return {&codes::missing_element, &parent,
          fmt::format("{} {} {}", tag(parent.name()),
                      parent.child(step.rule->name()) ? "needs another" : "lacks", one_of(names)),
          step.sibling           ? fmt::format("Add it before the {}.", on_line(*step.sibling))
          : parent.first_child() ? fmt::format("Add it at the end of {}.", tag(parent.name()))
                                 : ""};
}

}  // namespace daekit::schema
