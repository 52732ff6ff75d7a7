#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "schema/faults.hpp"
#include "schema/findings.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"

namespace daekit {
namespace {

/// `*` in `xerces` stands for any text. In `plain`, `%1` is the first such text in quotes, `<1` that text as
/// a tag, `#1` that text bare, and `&1` the element names in it.
struct Rewording {
  std::string_view xerces;
  std::string_view plain;
};

constexpr auto rewordings = std::to_array<Rewording>({
    {"no declaration found for element '*'", "the schema has no element <1 here"},
    {"no declaration found for attribute '*'", "the schema has no attribute %1 here"},
    {"element '*' is not allowed for content model '*'", "<1 is not allowed here; the content is made of &2"},
    {"missing elements in content model '*'", "a required element is missing; the content is made of &1"},
    {"empty content is not valid for content model '*'", "the element is empty; its content is made of &1"},
    {"missing required attribute '*'", "the attribute %1 is missing"},
    {"attribute '*' is not declared for element '*'", "<2 cannot have the attribute %1"},
    {"no character data is allowed by content model", "the element takes no text"},
    {"element '*' is of simple type and cannot have elements in its content", "<1 cannot hold elements"},
    {"element '*' must be qualified", "<1 must be in the schema's namespace"},
    {"element '*' must be unqualified", "<1 must be in no namespace"},
    {"value '*' not in enumeration", "%1 is not one of the allowed values"},
    {"value '*' does not match any member types of the union", "%1 is not one of the allowed values"},
    {"value '*' does not match regular expression facet '[+\\-]?[0-9]+'", "%1 is not a whole number"},
    {"value '*' does not match regular expression facet '*'", "%1 does not have the form %2"},
    {"value '*' has length '*' which exceeds maxLength facet value '*'",
     "%1 has length #2, but may have at most #3"},
    {"value '*' has length '*' which is less than minLength facet value '*'",
     "%1 has length #2, but needs at least #3"},
    {"value '*' has length '*' which is not equal to length facet value '*'",
     "%1 has length #2, but needs #3"},
    {"value '*' must be less than or equal to maxInclusive facet value '*'", "%1 is above the maximum of #2"},
    {"value '*' must be less than maxExclusive facet value '*'", "%1 must be less than #2"},
    {"value '*' must be greater than or equal to minInclusive facet value '*'",
     "%1 is below the minimum of #2"},
    {"value '*' must be greater than or equal to minExclusive facet value '*'", "%1 must be greater than #2"},
    {"value '*' must be greater than minExclusive facet value '*'", "%1 must be greater than #2"},
    {"value '*' is invalid NCName", "%1 is not a legal name"},
    {"value '*' is invalid Name", "%1 is not a legal name"},
    {"value '*' is invalid anyURI", "%1 is not a valid URL"},
    {"value '*' is invalid boolean", "%1 is not true, false, 1 or 0"},
    {"value '*' is invalid *", "%1 is not a valid #2"},
    {"invalid character encountered", "a value is not a number"},
    {"empty string encountered", "a value is empty"},
    {"string contains only whitespaces", "a value is empty"},
    {"ID value '*' has already been used", "the id %1 is used twice"},
    {"ID value '*' is not unique", "the id %1 is used twice"},
    {"ID attribute '*' is referenced but was never declared", "%1 is the id of no element"},
    {"type '*' specified in 'xsi:type' cannot be resolved",
     "xsi:type names %1, which the schema does not define"},
    {"type '*' specified in 'xsi:type' does not derive from type of element '*'",
     "<2 cannot have the xsi:type %1"},
    {"element '*' declares duplicate identity constraint *", "a value that must be unique in <1 is repeated"},
    {"identity constraint key for element '*' not found", "a reference in <1 names nothing"},
});

/// The texts that the stars stand for, if the message has this form.
std::optional<std::vector<std::string_view>> match_form(std::string_view message, std::string_view form) {
  const auto literals = split(form, '*');
  if (!message.starts_with(literals.front())) return std::nullopt;
  message.remove_prefix(literals.front().size());
  if (literals.size() == 1)
    return message.empty() ? std::optional(std::vector<std::string_view>{}) : std::nullopt;
  if (!message.ends_with(literals.back())) return std::nullopt;
  message.remove_suffix(literals.back().size());
  std::vector<std::string_view> texts;
  for (std::size_t at = 1; at + 1 < literals.size(); ++at) {
    const std::size_t end = message.find(literals[at]);
    if (end == std::string_view::npos) return std::nullopt;
    texts.push_back(message.substr(0, end));
    message.remove_prefix(end + literals[at].size());
  }
  texts.push_back(message);
  return texts;
}

std::string elements_in_model(std::string_view content_model) {
  std::string spaced(content_model);
  std::replace_if(
      spaced.begin(), spaced.end(),
      [](char c) { return std::string_view("(),|?*+").find(c) != std::string_view::npos; }, ' ');
  std::vector<std::string> names;
  for (const std::string_view word : split_words(spaced)) {
    std::string name = schema::tag(word);
    if (word != "All" && std::find(names.begin(), names.end(), name) == names.end())
      names.push_back(std::move(name));
  }
  return names.empty() ? "elements of other schemas" : schema::one_of(names);
}

std::string fill_in(std::string_view plain, const std::vector<std::string_view>& texts) {
  std::string words;
  for (std::size_t at = 0; at < plain.size(); ++at) {
    const char mark = plain[at];
    if (std::string_view("%<#&").find(mark) == std::string_view::npos) {
      words += mark;
      continue;
    }
    const std::string_view text = texts[plain[++at] - '1'];
    words += mark == '%'   ? quote(text)
             : mark == '<' ? schema::tag(text)
             : mark == '&' ? elements_in_model(text)
                           : std::string(text);
  }
  return words;
}

}  // namespace

std::string plain_words(std::string_view xerces_message) {
  std::string_view message = trim(xerces_message);
  // Errors of datatypes can come wrapped, as in "Type:InvalidDatatypeValueException, Message:...".
  constexpr std::string_view wrapper = "Message:";
  if (const std::size_t at = message.find(wrapper);
      at != std::string_view::npos && !message.starts_with("value")) {
    message = trim(message.substr(at + wrapper.size()));
  }
  if (message.ends_with('.')) message.remove_suffix(1);
  for (const auto& [xerces, plain] : rewordings) {
    if (const auto texts = match_form(message, xerces)) return fill_in(plain, *texts);
  }
  const std::string_view shown = truncate_utf8(message, 240);
  return fmt::format("{}{}", shown, shown.size() < message.size() ? "…" : "");
}

std::string plain_words(const SchemaFault& fault) {
  // Where <a/> lacks a child, Xerces names the element itself as the child that is out of place.
  const auto texts = match_form(fault.message, "element '*' is not allowed for content model '*'");
  if (texts && fault.element && !fault.element->first_child())
    return plain_words(fmt::format("empty content is not valid for content model '{}'", texts->back()));
  return plain_words(fault.message);
}

}  // namespace daekit
